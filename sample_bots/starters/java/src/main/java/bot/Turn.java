package bot;

import java.util.Random;
import king.v1.Ruleset;
import king.v1.View;

/**
 * What a decision may depend on.
 *
 * @param view your cards, the tricks so far, the scores and the clock
 * @param rules the contracts and how each one scores
 * @param rng take all your randomness from here, and games repeat exactly
 */
record Turn(View view, Ruleset rules, Random rng) {}
