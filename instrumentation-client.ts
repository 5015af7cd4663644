import { config } from "zod";

// Zod would otherwise try `eval`, which the content security policy forbids.
config({ jitless: true });
