import Scenes from './scenes.jsx';

export const dynamic = 'force-dynamic';

export default function Page() {
  return <Scenes serverRendered />;
}
