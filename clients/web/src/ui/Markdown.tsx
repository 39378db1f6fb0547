import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, h } from "preact";
import "./Markdown.css";

/**
 * Draws Markdown as elements, never as HTML, so markup in it stays text. Only links to the web
 * are kept, and a picture gives its description. The page's own title is left out.
 */
export function Markdown({ text }: { text: string }) {
  return <div class="markdown">{draw(Lexer.lex(text))}</div>;
}

function draw(tokens: Token[] = []): ComponentChildren {
  return tokens.map((token) => drawOne(token as MarkedToken));
}

function drawOne(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return token.depth > 1 && h(`h${token.depth}`, null, draw(token.tokens));
    case "paragraph":
      return <p>{draw(token.tokens)}</p>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(token.type, null, draw(token.tokens));
    case "br":
    case "hr":
      return h(token.type, null);
    case "list":
      return h(token.ordered ? "ol" : "ul", null, draw(token.items));
    case "list_item":
      return <li>{draw(token.tokens)}</li>;
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "table":
      return drawTable(token);
    case "link":
      if (!/^https?:\/\//i.test(token.href)) return draw(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noreferrer">
          {draw(token.tokens)}
        </a>
      );
    case "text":
      return token.tokens ? draw(token.tokens) : token.text;
    case "escape":
    case "image":
    case "html":
      return token.text;
    default:
      return null;
  }
}

function drawTable({ header, rows }: Tokens.Table) {
  const row = (cells: Tokens.TableCell[]) => (
    <tr>
      {cells.map((cell) => h(cell.header && cell.text ? "th" : "td", null, draw(cell.tokens)))}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="markdown-table" tabIndex={0}>
      <table>
        <thead>{row(header)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  );
}
