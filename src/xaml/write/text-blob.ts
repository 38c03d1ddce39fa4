const CHARACTERS_PER_PART = 1 << 16;

/** Text that may be longer than a string can be. */
export class TextBlob {
  private readonly parts: BlobPart[] = [];
  private latest = '';

  add(text: string): void {
    this.latest += text;
    if (this.latest.length < CHARACTERS_PER_PART) return;
    this.parts.push(new TextEncoder().encode(this.latest));
    this.latest = '';
  }

  /** Appends all the text of another TextBlob. */
  append(other: TextBlob): void {
    this.parts.push(this.latest, other.toBlob());
    this.latest = '';
  }

  toBlob(): Blob {
    return new Blob([...this.parts, this.latest]);
  }
}
