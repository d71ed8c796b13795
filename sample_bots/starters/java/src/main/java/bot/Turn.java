package bot;

import java.util.Random;
import king.Position;
import king.v1.Ruleset;
import king.v1.View;

/** What a decision may depend on. {@link Position} has its methods. */
final class Turn extends Position {
  Turn(View view, Ruleset rules, Random rng) {
    super(view, rules, rng);
  }
}
