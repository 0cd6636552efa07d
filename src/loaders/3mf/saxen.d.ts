// The little that we use of a package that has no declarations.
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Record<string, string> | false) => void): this;
    on(event: 'closeTag', listener: (name: string) => void): this;
    on(event: 'error' | 'warn', listener: (error: Error) => void): this;
    write(text: string): this;
    end(): void;
  }
  export function decode(text: string): string;
}
