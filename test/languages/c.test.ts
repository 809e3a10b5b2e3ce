import { expect, test } from 'vitest';
import { graphOf } from '../support/graph.ts';

test('C calls go to the definition, and a static function stays in its file', async () => {
  const { nodes, targets } = await graphOf({
    'include/lib.h': 'LIB_API int open_it(const char *path);\n#define OPEN(p) open_it(p)\n',
    'src/lib.c':
      '#include "lib.h"\nstatic int help(void) { return 1; }\nint open_it(const char *path) { return help(); }',
    'src/main.c':
      '#include "lib.h"\nstatic int help(void);\nint main(void) { open_it("a"); OPEN("b"); return help(); }\nstatic int help(void) { return 2; }',
  });
  expect(targets('src/main.c::main')).toEqual(['include/lib.h::OPEN', 'src/lib.c::open_it', 'src/main.c::help']);
  expect(targets('include/lib.h::OPEN')).toEqual(['src/lib.c::open_it']);
  expect(targets('src/main.c', 'IMPORTS')).toEqual(['include/lib.h']);
  expect(nodes.filter(({ name }) => name === 'open_it')).toHaveLength(1);
});

test('calls go to what Linux builds, for which other systems’ code stands in', async () => {
  const { targets } = await graphOf({
    'lock.c':
      '#if defined(__APPLE__) && A\nvoid lock(void) {}\nvoid other(void) {}\n#else\nvoid lock(void) {}\n#endif\n',
    'win/lock.c': 'void lock(void) {}\nint snprintf(void) { return 0; }',
    'main.c': 'void run(void) { lock(); snprintf(); }',
  });
  expect(targets('main.c::run')).toEqual(['lock.c::lock#2']);
  expect(targets('win/lock.c::lock', 'OVERRIDES')).toEqual(['lock.c::lock#2']);
});

const STORES = {
  'stores.h': `namespace app { namespace io {
class APP_EXPORT Store { public: virtual void Save(int times = 1) = 0; };
class Disk : public Store { public: void Save(int times = 1) override; void Put(const Store& s) {} void Put(int n) {}
  private: Store* next_ GUARDED_BY(lock_); };
} }`,
  'stores.cc': '#include "stores.h"\nnamespace app { void io::Disk::Save(int times) { next_->Save(); Put(times); } }',
};
const SAVE = 'stores.cc::Disk.Save';

test.each([
  ['a smart pointer', 'void run(std::unique_ptr<io::Disk> disk) { disk->Save(); }'],
  ['a loop with auto', 'void run(const std::vector<io::Disk*>& all) { for (auto* d : all) d->Save(); }'],
  ['a map’s iterator', 'void run(std::map<int, io::Disk> all) { auto it = all.find(1); it->second.Save(2); }'],
  ['a cast', 'void run(void* p) { static_cast<::app::io::Disk*>(p)->Save(); }'],
  ['an alias', 'using namespace io;\nusing D = Disk;\nvoid run(D& d) { d.Save(); }'],
])('C++ follows the type of %s', async (_, main) => {
  const { targets } = await graphOf({ ...STORES, 'main.cc': `namespace app { ${main} }` });
  expect(targets('main.cc::run')).toEqual([SAVE]);
});

test('a method defined apart sees its class, picks an overload and overrides', async () => {
  const { targets } = await graphOf(STORES);
  expect(targets(SAVE)).toEqual(['stores.h::Disk.Put#(int)', 'stores.h::Store.Save']);
  expect(targets(SAVE, 'OVERRIDES')).toEqual(['stores.h::Store.Save']);
});

test('C and C++ call each other, and test macros are tests', async () => {
  const { node, targets } = await graphOf({
    'core.c': 'int core(void) { return hook(); }',
    'core_test.cc':
      'extern "C" int hook() { return 0; }\nclass Core { void Help() {} };\nTEST_F(Core, Works) { Help(); core(); }',
  });
  expect(targets('core.c::core')).toEqual(['core_test.cc::hook']);
  expect(node('core_test.cc::Core.Works').kind).toBe('Test');
  expect(targets('core_test.cc::Core.Works')).toEqual(['core.c::core', 'core_test.cc::Core.Help']);
});
