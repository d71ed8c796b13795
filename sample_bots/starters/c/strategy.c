// Your bot is these two functions. Each must return one of the `count` entries of `legal`.
//
// turn->view is all that your seat knows; king.h explains every field. A card has a rank (2 to 14)
// and a suit: {12, 'S'} is the queen of spades. Whatever you print goes to your log.
#include "king.h"

// Called when you are the declarer.
Choice choose_contract(Turn *turn, const Choice legal[], int count) {
    const View *view = turn->view;
    for (int i = 0; i < count; i++) {
        int trumps = 0;
        for (int j = 0; j < view->hand_count; j++) trumps += view->hand[j].suit == legal[i].trump;
        if (trumps >= 5) return legal[i];
    }
    return legal[random_below(turn, count)];
}

// Called on your turn. This one plays high when the contract pays, and else low.
Card play_card(Turn *turn, const Card legal[], int count) {
    Card lowest = legal[0], highest = legal[0];
    for (int i = 1; i < count; i++) {
        if (legal[i].rank < lowest.rank) lowest = legal[i];
        if (legal[i].rank >= highest.rank) highest = legal[i];
    }
    const Contract *contract = find_contract(turn->rules, turn->view->choice.contract);
    return contract->total > 0 ? highest : lowest;
}
