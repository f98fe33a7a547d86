import type { ReactNode } from 'react';
import './page.css';

export const metadata = { title: 'Set in stone', icons: { icon: 'data:,' } };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" data-theme="dark">
      <body>{children}</body>
    </html>
  );
}
