import type { EditorState } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';

export function textOf(state: EditorState, node: SyntaxNode | null | undefined): string {
  return node ? state.sliceDoc(node.from, node.to) : '';
}

/** The opening or self-closing tag that a node is, or is in. */
export function tagAround(node: SyntaxNode | null): SyntaxNode | undefined {
  if (!node || node.name === 'Element') return undefined;
  return node.name === 'OpenTag' || node.name === 'SelfClosingTag' ? node : tagAround(node.parent);
}

export function nameOfTag(state: EditorState, tag: SyntaxNode | null | undefined): string {
  return textOf(state, tag?.getChild('TagName'));
}
