// Talks to the referee, in King Arena's lines protocol. You do not need to read or change this.
#include "king.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char RANKS[] = "23456789TJQKA", SUITS[] = "CDHS";

static Rules rules;
static View view;
static Choice legal_choices[MAX_LIST];
static Card legal_cards[MAX_TRICKS];
static int legal_count;

// The lines of the rules, and after them those of one view. Every string points into this.
static char text[1 << 20];
// What is still unread of the current line.
static char *rest;

static void stop(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

static int checked(int index, size_t size) {
    if ((size_t)index >= size) stop("A list is too long for its array. Raise its size in king.h.");
    return index;
}

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define AT(array, index) (array)[checked(index, LENGTH(array))]
#define APPEND(array) AT(array, array##_count++)

int random_below(Turn *turn, int bound) {
    // SplitMix64, since rand() differs between your computer and the league's.
    uint64_t bits = turn->rng += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (int)((bits ^ bits >> 31) % (uint64_t)bound);
}

int card_index(Card card) { return (int)(strchr(SUITS, card.suit) - SUITS) * 13 + card.rank - 2; }

const char *card_name(Card card) {
    static char names[MAX_CARDS][3];
    if (card.rank < 2 || card.rank > 14 || !card.suit || !strchr(SUITS, card.suit)) return "??";
    char *name = names[card_index(card)];
    name[0] = RANKS[card.rank - 2];
    name[1] = card.suit;
    return name;
}

const Contract *find_contract(const Rules *in, const char *id) {
    for (int i = 0; id && i < in->contracts_count; i++) {
        if (!strcmp(in->contracts[i].id, id)) return &in->contracts[i];
    }
    return NULL;
}

static char *read_word(void) {
    char *word = rest;
    rest += strcspn(rest, " ");
    if (*rest) *rest++ = '\0';
    return word;
}

static int read_number(void) { return atoi(read_word()); }

static void read_by_seat(int points[SEATS]) {
    for (int seat = 0; seat < SEATS; seat++) points[seat] = read_number();
}

static Card read_card(void) {
    const char *word = read_word();
    return (Card){(int)(strchr(RANKS, word[0]) - RANKS) + 2, word[1]};
}

static Play read_play(void) {
    int seat = read_number();
    return (Play){seat, read_card()};
}

static const char *unless_nothing(const char *word) { return strcmp(word, "-") ? word : NULL; }

static Choice read_choice(void) {
    char *word = read_word(), *colon = strchr(word, ':');
    if (colon) *colon = '\0';
    return (Choice){unless_nothing(word), colon ? colon[1] : '\0'};
}

#define KEY(name) (!strcmp(key, name))

// These two say whether they knew the key. Later versions may add others.
static bool read_rule(const char *key) {
    static Contract *contract;  // a contract's points follow its own line
    if (KEY("ruleset")) rules.name = read_word();
    else if (KEY("hands")) rules.hands = read_number();
    else if (KEY("deck")) while (*rest) APPEND(rules.deck) = read_card();
    else if (KEY("setting") || KEY("setting_list")) {
        Setting *setting = &APPEND(rules.settings);
        setting->name = read_word();
        while (*rest) APPEND(setting->values) = read_word();
    } else if (KEY("contract")) {
        contract = &APPEND(rules.contracts);
        contract->id = read_word();
        contract->kind = read_word();
        contract->has_trump = read_number();
        contract->name = rest;
    } else if (KEY("card_points")) {
        for (read_word(); *rest;) {
            Card card = read_card();
            contract->total += contract->card_points[card_index(card)] = read_number();
        }
    } else if (KEY("trick_points")) {
        read_word();
        for (int trick = 0; *rest; trick++) {
            contract->total += AT(contract->trick_points, trick) = read_number();
        }
    } else return false;
    return true;
}

static bool read_view(const char *key) {
    if (KEY("history")) {
        HandResult *result = &APPEND(view.history);
        result->declarer = read_number();
        result->choice = read_choice();
        read_by_seat(result->scores);
        result->void_reason = unless_nothing(read_word());
    } else if (KEY("kinds_left")) {
        ChoicesLeft *left = &AT(view.choices_left, read_number());
        for (left->kinds_count = 0; *rest;) {
            const char *kind = read_word();
            APPEND(left->kinds) = (KindLeft){kind, read_number()};
        }
    } else if (KEY("contracts_left")) {
        ChoicesLeft *left = &AT(view.choices_left, read_number());
        for (left->contracts_count = 0; *rest;) APPEND(left->contracts) = read_word();
    } else if (KEY("trick")) {
        Trick *trick = &APPEND(view.tricks);
        trick->winner = read_number();
        for (int i = 0; i < SEATS; i++) trick->plays[i] = read_play();
    } else if (KEY("legal")) {
        for (legal_count = 0; *rest; legal_count++) {
            if (view.choice.contract) AT(legal_cards, legal_count) = read_card();
            else AT(legal_choices, legal_count) = read_choice();
        }
    }
    else if (KEY("current_trick")) while (*rest) APPEND(view.current_trick) = read_play();
    else if (KEY("hand")) while (*rest) APPEND(view.hand) = read_card();
    else if (KEY("scores")) read_by_seat(view.scores);
    else if (KEY("hand_scores")) read_by_seat(view.hand_scores);
    else if (KEY("hand_number")) view.hand_number = read_number();
    else if (KEY("declarer")) view.declarer = read_number();
    else if (KEY("choice")) view.choice = read_choice();
    else if (KEY("seat")) view.seat = read_number();
    else if (KEY("move_ms")) view.move_ms = read_number();
    else if (KEY("bank_ms")) view.bank_ms = read_number();
    else if (KEY("budget_ms")) view.budget_ms = read_number();
    else if (KEY("seed")) view.seed = (uint32_t)strtoul(read_word(), NULL, 10);
    else return false;
    return true;
}

// The token marks an answer, so that nothing that you print is taken for one.
static void answer(const char *words) {
    const char *token = getenv("ARENA_TOKEN");
    char line[4096];
    snprintf(line, sizeof line, "%s%s%s\n", token ? token : "", token ? " " : "", words);
    fputs(line, stdout);
    fflush(stdout);
}

static void move(void) {
    Turn turn = {&view, &rules, view.seed};
    char words[2048];
    srand(view.seed);
    if (view.choice.contract) {
        Card card = play_card(&turn, legal_cards, legal_count);
        snprintf(words, sizeof words, "move %s", card_name(card));
    } else {
        Choice choice = choose_contract(&turn, legal_choices, legal_count);
        const char trump[] = {choice.trump ? ':' : '\0', choice.trump, '\0'};
        snprintf(words, sizeof words, "move %s%s", choice.contract ? choice.contract : "-", trump);
    }
    answer(words);
}

#if defined(__GLIBC__) || defined(__APPLE__)
#include <execinfo.h>

// Memory may be damaged after a crash, so the bot says where it was and lets itself be restarted.
static void trace_and_die(int number) {
    void *frames[16];
    int depth = backtrace(frames, 16);
    if (depth > 2) backtrace_symbols_fd(frames + 2, depth - 2, 2);
    raise(number);
}

static void trace_crashes(void) {
    static char spare[1 << 17];  // endless recursion leaves no room on the usual stack
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    struct sigaction action = {.sa_handler = trace_and_die, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < LENGTH(crashes); i++) sigaction(crashes[i], &action, NULL);
}
#else
static void trace_crashes(void) {}
#endif

int main(int argc, char **argv) {
    if (argc > 1 && !freopen(argv[1], "r", stdin)) {
        perror(argv[1]);
        return 1;
    }
    setvbuf(stdout, NULL, _IONBF, 0);  // so that a crash loses nothing that you printed
    trace_crashes();
    if (getenv("ARENA_TOKEN")) answer("signs");
    char *line = text, *after_rules = text;
    while (fgets(line, (int)(text + sizeof text - line), stdin)) {
        char *end = line + strcspn(line, "\r\n");
        if (end + 2 >= text + sizeof text) stop("The input is too long for `text` in king.c.");
        *end = '\0';
        rest = line;
        const char *key = read_word();
        if (read_view(key) || read_rule(key)) {
            line = end + 1;
        } else if (KEY("start")) {
            after_rules = line;
            answer("ready");
        } else if (KEY("view")) {
            line = after_rules;
            view.history_count = view.tricks_count = view.current_trick_count = view.hand_count = 0;
        } else if (KEY("go")) {
            move();
        }
    }
    return 0;
}
