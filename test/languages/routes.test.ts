import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { tinyProject } from '../support/project.ts';

const APPS = {
  express: {
    files: {
      'app.js': `const app = require('express')(); const api = require('./api');
app.use('/v1', guard, api);`,
      'api.js': `const express = require('express'); const router = express.Router();
router.use('/users', require('./users')); const people = require('./users');
for (const row of [{ at: '/people', routes: people }]) router.use(row.at, row.routes); module.exports = router;`,
      'users.js': `const router = require('express').Router();
function show() {} function save() {}
router.get('/:id', wrap(show)); // router.get('/gone', show)
router.route('/').post(save);
module.exports = router;`,
    },
    routes: ['GET /v1/people/:id show', 'GET /v1/users/:id show', 'POST /v1/people save', 'POST /v1/users save'],
  },
  hono: {
    files: {
      'app.ts': `import { Hono } from 'hono'; import books from './books';
const app = new Hono<{ A: B }>().basePath('/api'); app.route('/books', books);`,
      'books.ts': `import { Hono } from 'hono'; const list = () => {}; const add = () => {};
export default new Hono().get('/', list).post(add).on(['PUT'], '/:id', add);`,
    },
    routes: ['GET /api/books list', 'POST /api/books add', 'PUT /api/books/:id add'],
  },
  fastify: {
    files: {
      'app.js': `import Fastify from 'fastify'; import users from './users.js';
const app = Fastify(); app.register(users, { prefix: '/users' });`,
      'users.js': `function show() {}
export default async function users(fastify) {
  fastify.route({ method: 'GET', url: '/:id', handler: show });
  fastify.register(async (admin) => { admin.delete('/:id', show) }, { prefix: '/admin' });
}`,
    },
    routes: ['DELETE /users/admin/:id show', 'GET /users/:id show'],
  },
  nest: {
    files: {
      'cats.ts': `@Controller('cats')\nexport class Cats {\n  @Get(':id')\n  find() {}\n  @Post()\n  add() {}\n}`,
    },
    routes: ['GET /cats/:id Cats.find', 'POST /cats Cats.add'],
  },
  next: {
    files: {
      'app/(shop)/api/items/[id]/route.ts':
        'export async function GET() {}\nconst drop = () => {};\nexport { drop as DELETE };',
      'app/page.tsx': 'export default function Home() {}',
    },
    routes: ['DELETE /api/items/[id] drop', 'GET / Home', 'GET /api/items/[id] GET'],
  },
  flask: {
    files: {
      'site.py': `def create():\n    app = Flask(__name__)\n    from auth import bp as auth_bp\n    app.register_blueprint(auth_bp, url_prefix='/auth')`,
      'auth/__init__.py': `bp = Blueprint('auth', __name__, url_prefix='/replaced')`,
      'auth/views.py': `from auth import bp\n@bp.route('/login', methods=['GET', 'POST'])\n@other\ndef login(): pass`,
    },
    routes: ['GET /auth/login login', 'POST /auth/login login'],
  },
  fastapi: {
    files: {
      'main.py': `from fastapi import FastAPI\nimport items\napp = FastAPI()\napp.include_router(items.router, prefix=settings.API_ROOT)`,
      'settings.py': 'class Settings:\n    API_ROOT: str = "/api"',
      'items.py': `from fastapi import APIRouter\nrouter: APIRouter = APIRouter(prefix="/items")\n@router.get(\n  "/{id}", tags=["a"])\ndef read(id): pass`,
    },
    routes: ['GET /api/items/{id} read'],
  },
  django: {
    files: {
      'urls.py': `urlpatterns = [path('polls/', include('polls.urls'))]`,
      'polls/__init__.py': '',
      'polls/urls.py': `from . import views\nrouter.register('votes', views.Votes)
one = [re_path(r'^edit/$', login_required(views.edit))]
urlpatterns = [path('<int:pk>/', include([path('', include(one))])), path('', views.Index.as_view(), name='i')]`,
      'polls/views.py': 'def edit(): pass\nclass Index: pass',
    },
    routes: ['ANY /polls/ Index', 'ANY /polls/<int:pk>/edit/ edit'],
  },
  gin: {
    files: {
      'go.mod': 'module shop',
      'main.go': `package main\nimport ("github.com/gin-gonic/gin"; "shop/users")\nfunc main() {\nr := gin.Default()\nv1 := r.Group("/v1")\nusers.Register(v1.Group("/users"))\n}`,
      'users/users.go': `package users\nimport "github.com/gin-gonic/gin"\ntype H struct{}\nfunc (H) Show() {}\nfunc Register(g *gin.RouterGroup) {\nh := H{}\ng.GET("/:id", h.Show)\ng.Match([]string{"PUT", http.MethodPost}, "/", h.Show)\n}`,
    },
    routes: ['GET /v1/users/:id H.Show', 'POST /v1/users/ H.Show', 'PUT /v1/users/ H.Show'],
  },
  http: {
    files: {
      'main.go': `package main\nimport "net/http"\nfunc show() {}\nfunc main() {\napi := http.NewServeMux()\napi.HandleFunc("GET /items/{id}", show)\nhttp.Handle("/api/", http.StripPrefix("/api", api))\n}`,
    },
    routes: ['GET /api/items/{id} show'],
  },
  spring: {
    files: {
      'Pets.java': `import org.springframework.web.bind.annotation.*;\n@RequestMapping("/pets")\nclass Pets {\n@GetMapping({"", "/all"})\nvoid list() {}\n@RequestMapping(value = "/{id}", method = RequestMethod.PUT)\nvoid save() {}\n}`,
    },
    routes: ['GET /pets Pets.list', 'GET /pets/all Pets.list', 'PUT /pets/{id} Pets.save'],
  },
  aspnet: {
    files: {
      'Todo.cs': `[ApiController, Route("api/[controller]")]\nclass TodoController {\n[HttpGet("{id}")]\nvoid Find() {}\npublic static void Ping() {}\n}`,
      'Program.cs': `var group = app.MapGroup("/health");\ngroup.MapGet("/", TodoController.Ping);`,
    },
    routes: ['GET /api/Todo/{id} TodoController.Find', 'GET /health TodoController.Ping'],
  },
  rails: {
    files: {
      'config/routes.rb': `Rails.application.routes.draw do\n  namespace :admin do\n    resources :posts, only: %i[show] do\n      post :publish, on: :member\n    end\n  end\n  get 'about' => 'admin/posts#show'\nend`,
      'app/controllers/admin/posts_controller.rb':
        'module Admin\n  class PostsController\n    def show; end\n    def publish; end\n  end\nend',
    },
    routes: [
      'GET /about PostsController.show',
      'GET /admin/posts/:id PostsController.show',
      'POST /admin/posts/:id/publish PostsController.publish',
    ],
  },
  laravel: {
    files: {
      'routes/api.php': `<?php\nuse App\\Photos;\nRoute::prefix('v1')->group(function () {\n  Route::get('/latest', [Photos::class, 'show']);\n  Route::apiResource('photos', Photos::class)->only(['show']);\n});`,
      'Photos.php': '<?php\nnamespace App;\nclass Photos { function show() {} }',
    },
    routes: ['GET /api/v1/latest Photos.show', 'GET /api/v1/photos/{photo} Photos.show'],
  },
  axum: {
    files: {
      'src/main.rs': `mod users;\nfn main() {\n let app = Router::new().nest("/users", users::routes());\n}`,
      'src/users.rs': `fn show() {}\nfn save<'a>() {}\npub fn routes() -> Router {\n Router::new().route("/{id}", get(show).put(save))\n}`,
    },
    routes: ['GET /users/{id} show', 'PUT /users/{id} save'],
  },
};

const rowsOf = (project) =>
  project
    .run(['export'])
    .stdout.trim()
    .split('\n')
    .map((row) => JSON.parse(row));

describe('routes and their handlers', () => {
  let handled = [];
  beforeAll(() => {
    const files = Object.entries(APPS).flatMap(([name, app]) =>
      Object.entries(app.files).map(([path, text]) => [`${name}-app/${path}`, text]),
    );
    handled = rowsOf(tinyProject(Object.fromEntries(files))).filter(({ kind }) => kind === 'HANDLES');
  });

  test.each(Object.keys(APPS))('%s', (name) => {
    const found = handled.filter(({ from }) => from.startsWith(`${name}-app/`));
    expect(found.map(({ from, to }) => `${from.split('::')[1]} ${to.split('::')[1]}`).sort()).toEqual(
      APPS[name].routes,
    );
  });
});

const SHOP = {
  'main.py': `from fastapi import FastAPI\nfrom users import router\napp = FastAPI()\napp.include_router(router, prefix="/api")\n`,
  'users.py': `from fastapi import APIRouter\nrouter = APIRouter()\ndef load(): pass
@router.get("/users/{id}")\ndef show(id): return load()\n@router.get("/users/me")\ndef me(): pass\n@router.put("/users/{id}")\ndef save(id): pass\n`,
  'test_users.py': 'def test_show(client):\n    client.get(f"/api/users/{1}?full=1")\n',
  'page.ts': `export const profile = (id) => fetch('/api/users/' + id);\nexport const edit = () => fetch(\`/api/users/7\`, { method: 'PUT' });`,
  'server.js': `const app = express();\nfunction count() {}\napp.get('/stats', (req, res) => {\n  res.send(count());\n});\nawait api.get('/api/users/me', options);`,
};

test('a URL finds its handler, and a change reaches routes, pages and tests', () => {
  const project = tinyProject(SHOP);
  expect(project.json('node', 'GET /api/users/42').text).toMatch(/GET \/api\/users\/\{id\}.*Handled by.*def show/s);
  expect(project.json('node', 'GET /api/users/me').text).not.toContain('{id}');
  const impact = project.json('impact', 'load').text;
  expect(impact).toMatch(/GET \/api\/users\/\{id\}/);
  expect(impact).toContain('profile');
  expect(impact).not.toContain('edit');
  expect(project.json('tests', 'load').tests.map(({ id }) => id)).toEqual(['test_users.py::test_show']);
  expect(project.json('impact', 'count').text).toContain('GET /stats');
});

test('a request may start with a constant, or give its URL among options', () => {
  const project = tinyProject({
    ...SHOP,
    'settings.py': 'API = "/api"\n',
    'test_users.py': `def test_prefix(client):\n    client.put(f"{settings.API}/users/1")
def test_host(client):\n    client.put(f"{host}/api/users/1")\n`,
    'page.ts': `export const generated = () => client.put<A, B>({\n  security: [{ type: 'http' }],\n  url: '/api/users/{id}',\n});
export const before = () => axios({ method: 'put', url: '/api/users/1' });
export const after = () => axios({ url: '/api/users/1', method: 'put' });
export const reads = () => axios({ url: '/api/users/1' });
export const link = () => menu({ method: 'put', url: '/api/users/1' });`,
  });
  const callers = project.json('callers', 'PUT /api/users/1').text.match(/(?<=:\d+ )\w+/g);
  expect(callers.sort()).toEqual(['after', 'before', 'generated', 'test_host', 'test_prefix']);
});

test('routes and requests follow edits as a fresh build has them', () => {
  const project = tinyProject(SHOP);
  const edits = [
    { 'main.py': SHOP['main.py'].replace('/api', '/v2') },
    { 'users.py': `\n\n${SHOP['users.py'].replace('def show', 'def display')}`, 'main.py': SHOP['main.py'] },
    { 'page.ts': null, 'server.js': 'function count() {}' },
  ];
  rowsOf(project);
  for (const edit of edits) {
    project.write(edit);
    const updated = rowsOf(project);
    rmSync(join(project.root, '.codelore'), { recursive: true });
    expect(updated).toEqual(rowsOf(project));
  }
});

test('a global prefix leads the routes of its own application, and a test may leave it out', () => {
  const cats = `@Controller('cats')\nexport class Cats {\n  @Get()\n  list() {}\n}`;
  const project = tinyProject({
    'shop/main.ts': `const app = await NestFactory.create(App);\nconst prefix = 'api';\napp.setGlobalPrefix(prefix);`,
    'shop/cats.ts': cats,
    'shop/cats.spec.ts': `it('lists', () => request(server).get('/cats'));`,
    'zoo/main.ts': 'await NestFactory.create(App);',
    'zoo/dogs.ts': cats.replace('cats', 'dogs'),
  });
  expect(project.json('node', 'GET /api/cats').text).toContain('shop/cats.spec.ts:1 lists');
  expect(project.json('node', 'GET /dogs').text).toContain('zoo/dogs.ts');
  expect(project.run(['node', 'GET /v1/dogs']).stderr).toContain('Nearest: zoo/dogs.ts:3 GET /dogs');
});
