import type { Place, Repository } from "./git/repository.ts";

export interface Checkout extends Repository, Place {
  top: string;
}
