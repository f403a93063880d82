/** As `JSON.parse`, but a count that a double might round stays text. */
export const parseJson = (text: string): unknown =>
  JSON.parse(text.replace(/([{,]\s*"times":\s*)(\d{16,})(?=\s*[,}])/g, '$1"$2"'));
