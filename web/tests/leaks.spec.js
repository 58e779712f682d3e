import { playRound } from "../bench/classroom.js";
import { holdings, watchHoldings } from "../bench/memory.js";
import { expect, test } from "./playground.js";

// The page's own, and those that fetch the later files.
const MOST_TIMERS = 4;

test("more work holds no more nodes, listeners, animations or timers", async ({ page, playground }) => {
  await watchHoldings(page);
  await playground.open("sandbox");
  await Promise.all([page.waitForResponse("**/en.help.bin"), playground.run("PING")]);
  const afterRound = async () => {
    await playRound(page);
    const { nodes, listeners, animations, timers } = await holdings(page);
    expect(timers).toBeLessThanOrEqual(MOST_TIMERS);
    return { nodes, listeners, animations };
  };
  await afterRound();
  const before = await afterRound();
  expect(await afterRound()).toEqual({ ...before, animations: 0 });
});
