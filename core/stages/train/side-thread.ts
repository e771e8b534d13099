import { answerWith } from "../../threads.ts";
import { carryOut } from "./side-work.ts";

answerWith(carryOut);
