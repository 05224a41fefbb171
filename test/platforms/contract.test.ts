import { adapterContract } from "./contract.ts";
import { openRig } from "./rig.ts";

adapterContract("Discord", () => openRig("discord"));
adapterContract("Telegram", () => openRig("telegram"));
