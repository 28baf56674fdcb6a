import { extractText, getDocumentProxy } from 'unpdf';

export async function pdfAsText(bytes: Uint8Array): Promise<{ text: string } | { error: string }> {
  try {
    // PDF.js takes the buffer for itself, so it gets a copy.
    const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    const { text } = await extractText(document).finally(() => document.loadingTask.destroy());
    return { text: text.join('\n\n') };
  } catch {
    return { error: 'The PDF is damaged or locked, and cannot be read.' };
  }
}
