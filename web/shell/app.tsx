import { Component, lazy, type ReactNode, Suspense, useLayoutEffect } from 'react';
import { SWRConfig } from 'swr';
import { Route, Switch, useLocation } from 'wouter';
import { useParams } from '../address.ts';
import { GraphPage } from '../graph/page.tsx';
import { HomePage } from '../home/page.tsx';
import { Failure, Loading } from '../ui/notices.tsx';
import { Header } from './header.tsx';
import { useListing } from './projects.ts';
import { SignIn } from './sign-in.tsx';
import { useTheme } from './theme.ts';
import { token } from './token.ts';

const ChatPage = lazy(async () => ({ default: (await import('../chat/page.tsx')).ChatPage }));

// The server says when answers are out of date, so nothing is asked again on a guess.
const CACHING = { provider: () => new Map(), revalidateOnFocus: false, shouldRetryOnError: false };

export function App(): ReactNode {
  const theme = useTheme();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <SWRConfig key={token.use()} value={CACHING}>
      <Pages />
    </SWRConfig>
  );
}

function Pages(): ReactNode {
  const [path] = useLocation();
  const project = useParams().get('project');
  if (useListing().error?.status === 401) return <SignIn />;
  return (
    <>
      <Header />
      <main>
        <Boundary key={`${path} ${project}`}>
          <Suspense fallback={<Loading />}>
            <Switch>
              <Route path="/graph" component={GraphPage} />
              <Route path="/chat" component={ChatPage} />
              <Route component={HomePage} />
            </Switch>
          </Suspense>
        </Boundary>
      </main>
    </>
  );
}

/** A page that fails says why, and leaves the navigation in place. */
class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="centred">
        <Failure error={this.state.error} />
      </div>
    );
  }
}
