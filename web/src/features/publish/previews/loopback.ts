/** The URL's host, if it names whichever device asks. `URL` has put it in its one spelling. */
export function loopbackHost(url: string): string | undefined {
  const { hostname } = new URL(url);
  const loopback =
    /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;
  return loopback.test(hostname) ? hostname : undefined;
}
