import { getPublicKeyAsync, signAsync } from "@noble/ed25519";

export const publicKeyOf = (seed: Uint8Array): Promise<Uint8Array> => getPublicKeyAsync(seed);

export const sign = (message: Uint8Array, seed: Uint8Array): Promise<Uint8Array> => signAsync(message, seed);
