//! Answers the questions of ../../exam.py with the kit's module.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use crate::king::{Card, Cards, Choice, Contract, Hand, Suit, Turn, Void};

#[path = "search.rs"]
mod search;

pub fn answer(turn: &mut Turn, question: &str, words: &[String]) -> String {
    let mut bot = search::Strategy::default();
    match question {
        "view" => helpers(turn),
        "hand" => replay(turn, words),
        "sample" => (0..number(&words[0]))
            .map(|_| sample(turn, &choice(&words[1])))
            .collect(),
        _ if turn.view.choice.is_some() => bot.play_card(turn, words),
        _ => {
            let legal: Vec<_> = words.iter().map(|word| choice(word)).collect();
            let chosen = bot.choose_contract(turn, &legal);
            words[legal.iter().position(|one| *one == chosen).unwrap()].clone()
        }
    }
}

fn helpers(turn: &mut Turn) -> String {
    assert_ne!(panics(|| drop(turn.sample())), turn.can_simulate());
    let out_of = (0..4).map(|seat| {
        let suits = Suit::ALL
            .into_iter()
            .filter(|&suit| turn.out_of(seat, suit));
        format!("{:-<1}", suits.map(Suit::letter).collect::<String>())
    });
    format!(
        "exact {}\nunseen {}\nout_of {}\nwinning {}\nwould_win {}\n",
        u8::from(turn.can_simulate()),
        spaced(turn.unseen()),
        spaced(out_of),
        spaced(
            turn.winning()
                .map(|best| format!("{} {}", best.seat, best.card))
        ),
        spaced(turn.hand().iter().filter(|&card| turn.would_win(card))),
    )
}

fn replay(turn: &Turn, words: &[String]) -> String {
    let contract = Contract::new(turn.rules, &choice(&words[0]));
    let (dealt, plays) = words[3..].split_at(contract.deck.len());
    let deal =
        [0, 1, 2, 3].map(|seat| Cards::parse(dealt.chunks(dealt.len() / 4).nth(seat).unwrap()));
    assert!(panics(|| drop(Hand::new(&contract, [deal[0]; 4], 0))));
    let (mut hand, mut text) = (Hand::new(&contract, deal, number(&words[1])), String::new());
    for card in plays.iter().map(|word| word.parse::<Card>().unwrap()) {
        text += &format!("legal {} {}\n", hand.to_play(), spaced(hand.legal()));
        hand.play(card);
    }
    assert!(
        panics(|| hand.clone().play(Card::RIFKI)),
        "a card after the end"
    );
    let void = match hand.void() {
        Some(Void::Misdeal) => "misdeal",
        Some(Void::EvenSplit) => "even_split",
        None => "-",
    };
    if hand.is_over() {
        text += &format!("end {void} {}\n", spaced(hand.scores()));
    }
    text
}

fn sample(turn: &mut Turn, choice: &Choice) -> String {
    let hand = match turn.view.choice {
        Some(_) => turn.sample_approximate(),
        None => turn.sample_approximate_for(choice),
    };
    let scores = spaced(hand.clone().playout(&mut turn.rng));
    let held = spaced((0..4).flat_map(|seat| hand.held(seat)));
    format!("{} {scores} {held}\n", hand.to_play())
}

/// Without the kit's hook, whose traces are slow and would fill the log.
fn panics(attempt: impl FnOnce()) -> bool {
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let did = panic::catch_unwind(AssertUnwindSafe(attempt)).is_err();
    panic::set_hook(report);
    did
}

fn choice(word: &str) -> Choice {
    let (contract, trump) = word.split_once(':').unwrap_or((word, ""));
    Choice {
        contract: contract.into(),
        trump: trump.into(),
    }
}

fn number(word: &str) -> usize {
    word.parse().unwrap()
}

fn spaced(words: impl IntoIterator<Item = impl Display>) -> String {
    let words: Vec<_> = words.into_iter().map(|word| word.to_string()).collect();
    words.join(" ")
}
