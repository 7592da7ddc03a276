const STORAGE_KEY = "grantline.token";
const SCOPES = ["read", "grant", "admin"];

let cause = null;

/** The token lives as long as the tab, and is sent only to this service. */
export const token = () => sessionStorage.getItem(STORAGE_KEY);

export const signOutCause = () => cause;

export function signIn(newToken) {
  if (!staffIn(newToken)) {
    signOut("That is not a staff token with the scope read, grant or admin.");
    return;
  }
  sessionStorage.setItem(STORAGE_KEY, newToken);
  dispatchEvent(new Event("sessionchange"));
}

export function signOut(newCause = null) {
  cause = newCause;
  sessionStorage.removeItem(STORAGE_KEY);
  dispatchEvent(new Event("sessionchange"));
}

export const currentStaff = () => staffIn(token());

/** Decides only what to offer. The service checks every call. */
export const may = (scope) => SCOPES.indexOf(currentStaff()?.scope) >= SCOPES.indexOf(scope);

function staffIn(jwt) {
  const claims = claimsIn(jwt);
  const held = Array.isArray(claims?.scope) ? claims.scope : String(claims?.scope).split(" ");
  const scope = SCOPES.findLast((candidate) => held.includes(candidate));
  return scope ? { name: String(claims.sub ?? "Staff"), scope } : null;
}

function claimsIn(jwt) {
  const payload = /^[\w-]+\.([\w-]+)\.[\w-]+$/.exec(jwt)?.[1] ?? "";
  try {
    const bytes = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
  } catch {
    return null;
  }
}
