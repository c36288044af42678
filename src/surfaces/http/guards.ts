// Loopback is within reach of every page that the user's browser opens, so each request has to show where it is from.
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** Twice the longest handover, which leaves room for JSON's escapes. */
const MOST_BODY_MIB = 2;

/** Keeps out DNS rebinding. Any port is allowed, because a tunnel may forward the server to another. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const refuse = (c: Context, status: ContentfulStatusCode, code: string, message: string): Response =>
  c.json({ error: { code, message } }, status);

export const headers = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
});

export const ownOriginOnly: MiddlewareHandler = async (c, next) => {
  c.header("Cache-Control", "no-store");
  const { host = "", origin, "sec-fetch-site": site = "none" } = c.req.header();
  if (!OWN_HOST.test(host)) {
    return refuse(c, 403, "foreign_host", "The Host is not this machine. Use the URL that majordomus serve printed.");
  }
  // An image or a script is fetched with no Origin. A link from elsewhere to the page is harmless.
  const isEmbedded = site !== "none" && site !== "same-origin" && c.req.path !== "/";
  if (isEmbedded || origin !== undefined && origin !== `http://${host}`) {
    return refuse(c, 403, "foreign_origin", "The request comes from another site's page. Call it from a program.");
  }
  await next();
};

export const needsToken = (token: string): MiddlewareHandler => async (c, next) => {
  const given = /^Bearer +(\S+)$/i.exec(c.req.header("Authorization") ?? "")?.[1] ?? "";
  if (await timingSafeEqual(given, token)) return next();
  c.header("WWW-Authenticate", "Bearer");
  const remedy = "Send the one that majordomus serve printed, as Authorization: Bearer TOKEN.";
  return refuse(c, 401, "token_required", `This needs the token. ${remedy}`);
};

export const boundedBody = bodyLimit({
  maxSize: MOST_BODY_MIB * 1024 * 1024,
  onError: (c) => refuse(c, 413, "input_too_large", `The body is over ${MOST_BODY_MIB} MiB. Send less.`),
});
