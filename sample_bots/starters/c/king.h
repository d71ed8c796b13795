// What your bot is told. Seats are 0 to 3, and play passes from seat n to seat (n + 1) % 4. More
// points are always better. An array `x` has `x_count` entries. Compare strings with strcmp.
#ifndef KING_H
#define KING_H

#include <stdbool.h>
#include <stdint.h>

enum { SEATS = 4, MAX_TRICKS = 13, MAX_CARDS = 52, MAX_LIST = 64, MAX_HISTORY = 1024 };

typedef struct {
    int rank;   // 2 to 14: the jack is 11 and the ace 14
    char suit;  // 'C', 'D', 'H' or 'S'
} Card;

typedef struct {
    const char *contract;  // its id, such as "rifki"
    char trump;            // a suit, or 0 with no trumps
} Choice;

typedef struct { int seat; Card card; } Play;
typedef struct { int winner; Play plays[SEATS]; } Trick;  // from the lead on

typedef struct {
    int declarer;
    Choice choice;
    int scores[SEATS];
    const char *void_reason;  // such as "misdeal", or NULL if the hand counted
} HandResult;

typedef struct { const char *kind; int hands; } KindLeft;

// What one seat could still declare when this hand was dealt.
typedef struct {
    KindLeft kinds[MAX_LIST];
    const char *contracts[MAX_LIST];
    int kinds_count, contracts_count;
} ChoicesLeft;

typedef struct {
    int seat;                         // yours
    Card hand[MAX_TRICKS];            // what you hold, by suit and then from low to high
    int hand_number;                  // how many hands have counted so far
    int declarer;                     // the seat that chooses this hand's contract
    Choice choice;                    // what it chose; `contract` is NULL until then
    Trick tricks[MAX_TRICKS];         // the finished tricks of this hand, oldest first
    Play current_trick[SEATS];        // the cards on the table: none when you lead
    int hand_scores[SEATS];           // the points taken so far in this hand
    int scores[SEATS];                // the match totals before this hand
    HandResult history[MAX_HISTORY];  // the earlier hands of the match, oldest first
    ChoicesLeft choices_left[SEATS];
    int hand_count, tricks_count, current_trick_count, history_count;
    int move_ms;    // the time allowed for this move, or -1 with no clock
    int bank_ms;    // what is left of a reserve, on which a longer move draws
    int budget_ms;  // what is left of your thinking time for the match, or -1 with no limit
    uint32_t seed;
} View;

typedef struct {
    const char *id, *kind, *name;  // such as "no_men", "penalty" and "No Men"
    bool has_trump;
    int card_points[MAX_CARDS];    // for taking a card, by its card_index
    int trick_points[MAX_TRICKS];  // for taking the first trick, the second, and so on
    int total;                     // all the points of one hand: below 0 in a penalty
} Contract;

// A house rule, such as "koz_toplama" with the one value "true". A list has any number of values.
typedef struct {
    const char *name, *values[MAX_LIST];
    int values_count;
} Setting;

typedef struct {
    const char *name;      // such as "dejenere"
    int hands;             // how many count in a match
    Card deck[MAX_CARDS];  // the cards in play, which are all dealt
    Contract contracts[MAX_LIST];
    Setting settings[MAX_LIST];
    int deck_count, contracts_count, settings_count;
} Rules;

// What a decision may depend on.
typedef struct {
    const View *view;    // your cards, the tricks so far, the scores and the clock
    const Rules *rules;  // the contracts and how each one scores
    uint64_t rng;        // for random_below
} Turn;

// From 0 to bound - 1. Take all your randomness from here, and games repeat exactly.
int random_below(Turn *turn, int bound);
// From 0 to 51: clubs, diamonds, hearts, spades, each from the two up.
int card_index(Card card);
// Such as "QS", for printing.
const char *card_name(Card card);
// NULL if these rules have no such contract.
const Contract *find_contract(const Rules *rules, const char *id);

Choice choose_contract(Turn *turn, const Choice legal[], int count);
Card play_card(Turn *turn, const Card legal[], int count);

#endif
