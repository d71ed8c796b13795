"""Steps a second of `arena.rl` beside PettingZoo's texas_holdem, in one loop.

python -m benchmarks.rl    # after: pip install rlcard pygame-ce
"""

import time
from random import Random

from pettingzoo.classic import texas_holdem_v4

from arena import rl

SLICES, SLICE_SECONDS = 10, 0.5


def steps_in_a_slice(env, rng):
    """A step is `last()`, a random legal action, and `step()`. Resets are paid for."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SLICE_SECONDS:
        env.reset(seed=rng.getrandbits(31))
        for _ in env.agent_iter():
            seen, _, over, cut, _ = env.last()
            env.step(None if over or cut else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += 1
    return steps, spent


def main():
    envs, rng = {"arena.rl": rl.env(), "texas_holdem": texas_holdem_v4.env()}, Random(0)
    slices = {name: [] for name in envs}
    for _ in range(SLICES):
        for name, env in envs.items():
            slices[name].append(steps_in_a_slice(env, rng))
    rates = {name: sum(s for s, _ in got) / sum(t for _, t in got) for name, got in slices.items()}
    for name, rate in rates.items():
        print(f"{name:13} {rate:8,.0f} steps a processor second")
    print(f"ratio         {rates['arena.rl'] / rates['texas_holdem']:8.1f}")


if __name__ == "__main__":
    main()
