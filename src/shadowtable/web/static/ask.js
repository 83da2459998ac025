// Resolves to the answer's status and text, or to neither if none came in time.
export async function ask(address, options = {}, patience = 30_000) {
  const request = new AbortController(); // AbortSignal.timeout came only with iOS 16.
  const timer = setTimeout(() => request.abort(), patience);
  try {
    const response = await fetch(address, { ...options, signal: request.signal });
    return { status: response.status, type: response.headers.get("Content-Type"), text: await response.text() };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}
