import { addChild, type ShaderLanguage } from '../../../core/index.ts';
import { tokensOf } from './tokens.ts';

/** What is wrong with a shader. Lines count from 1. */
export interface Mistake {
  text: string;
  line?: number;
  /** Whether the shader draws in spite of it. */
  isWarning?: boolean;
}

/** A shader on show, whether or not it can be edited. */
export interface Code {
  mark(mistake?: Mistake): void;
  destroy(): void;
}

/** Numbered and coloured lines, to read. */
export class Listing implements Code {
  private readonly pre: HTMLElement;

  constructor(parent: Element, label: string, code: string, language: ShaderLanguage) {
    // It may scroll, which the keyboard must be able to do.
    this.pre = addChild(parent, 'pre', { tabIndex: 0 }, { role: 'group', 'aria-label': label });
    const { pre } = this;
    let line = addChild(pre, 'div', {});
    const write = (text: string, className = '') =>
      text.split(/(?<=\n)/).forEach((textContent) => {
        addChild(line, 'span', { textContent, className });
        if (textContent.endsWith('\n')) line = addChild(pre, 'div', {});
      });
    let end = 0;
    for (const { from, to, kind } of tokensOf(code, language)) {
      write(code.slice(end, from));
      write(code.slice(from, to), kind);
      end = to;
    }
    write(code.slice(end));
  }

  mark(mistake?: Mistake): void {
    const { pre } = this;
    pre.querySelector('.mistake')?.remove();
    pre.querySelector('.wrong')?.classList.remove('wrong');
    const line = mistake?.line ? pre.children[Math.min(mistake.line, pre.children.length) - 1] : undefined;
    if (!line) return;
    line.classList.add('wrong');
    addChild(line, 'div', { className: 'mistake', textContent: mistake!.text });
  }

  destroy(): void {
    this.pre.remove();
  }
}
