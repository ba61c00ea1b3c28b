// A pack holds files for Python. It is gzip of: a line of JSON that lists each [path, size], then the files.

/** The files of a pack, as [path, bytes]. */
export async function unpack(response) {
  const inflated = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await inflated.arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return index.map(([path, size]) => [path, bytes.subarray(end, (end += size))]);
}
