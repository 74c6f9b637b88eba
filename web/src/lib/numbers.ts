/** Numbers as the server keeps them: 64-bit integers and doubles, which are not the same thing. */

/** One that a JavaScript number would misspell: a large integer, or a float such as `1.0`. */
export class ExactNumber {
  constructor(readonly literal: string) {}

  /** For arithmetic, where the spelling does not matter. */
  valueOf(): number {
    return Number(this.literal);
  }
}

export type JsonNumber = number | ExactNumber;

const INTEGER = /^-?\d+$/;
const [MIN_INTEGER, MAX_INTEGER] = [-(2n ** 63n), 2n ** 64n - 1n];

export function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' || value instanceof ExactNumber ? Number(value) : undefined;
}

/** Equal numbers come out equal, however they were written. */
export function fromLiteral(literal: string): JsonNumber {
  const number = Number(literal);
  if (Object.is(number, -0)) return new ExactNumber('-0.0');
  if (INTEGER.test(literal)) {
    return Number.isSafeInteger(number) ? number : new ExactNumber(BigInt(literal).toString());
  }
  return INTEGER.test(String(number)) ? new ExactNumber(`${number}.0`) : number;
}

function significantDigits(literal: string): string {
  return literal.replace(/e.*|[-.]/gi, '').replace(/^0+|0+$/g, '');
}

/** Whether the server would give back the very number that is written. */
export function isStorable(literal: string): boolean {
  if (INTEGER.test(literal))
    return BigInt(literal) >= MIN_INTEGER && BigInt(literal) <= MAX_INTEGER;
  const number = Number(literal);
  return Number.isFinite(number) && significantDigits(`${number}`) === significantDigits(literal);
}

/** What a person means by `4.`, `.5`, `+3` or full-width digits. Absent if it cannot be kept. */
export function readTypedNumber(typed: string, wantsInteger: boolean): JsonNumber | undefined {
  const narrowed = typed.replace(/[＋－．０-９]/g, (wide) => wide.normalize('NFKC')).trim();
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(narrowed)) return undefined;
  const literal = narrowed.replace(/^\+|\.$/g, '').replace(/^-0+$/, '0');
  if (!isStorable(literal)) return undefined;
  // An app that expects an integer may not be able to read `2.0`.
  const isWhole = wantsInteger && Number.isSafeInteger(Number(literal));
  return isWhole ? Number(literal) || 0 : fromLiteral(literal);
}
