# Your bot is these two methods. Each must return one entry of `legal`.
#
# turn.view is all that your seat knows; king.rb explains every field. A card has a rank (2 to 14)
# and a suit, and equals its two letters: "QS" is the queen of spades. Whatever you print goes to
# your log.
require_relative "king"

class MyBot
  # Called when you are the declarer.
  def choose_contract(turn, legal)
    suits = turn.view.hand.map(&:suit)
    legal.find { |choice| suits.count(choice.trump) >= 5 } || legal.sample(random: turn.rng)
  end

  # Called on your turn. This one plays high when the contract pays, and else low.
  def play_card(turn, legal)
    low_to_high = legal.sort_by { |card| [card.rank, card.suit] }
    contract = turn.rules.contracts[turn.view.choice.contract]
    contract.total > 0 ? low_to_high.last : low_to_high.first
  end
end

King.serve(MyBot.new) if $PROGRAM_NAME == __FILE__
