# What your bot is told. Seats are 0 to 3, and play passes from seat n to seat (n + 1) % 4. More
# points are always better. Scores are arrays by seat.
module King
  # What a decision may depend on.
  Turn = Struct.new(
    :view,  # your cards, the tricks so far, the scores and the clock
    :rules, # the contracts and how each one scores
    :rng    # a Random: take all your randomness from here, and games repeat exactly
  )

  View = Struct.new(
    :seat,          # yours
    :hand,          # the Cards that you hold, by suit and then from low to high
    :hand_number,   # how many hands have counted so far
    :declarer,      # the seat that chooses this hand's contract
    :choice,        # the Choice that it made, or nil until then
    :tricks,        # the finished Tricks of this hand, oldest first
    :current_trick, # the Plays on the table: none when you lead
    :hand_scores,   # the points taken so far in this hand
    :scores,        # the match totals before this hand
    :history,       # a HandResult for each earlier hand of the match, oldest first
    :choices_left,  # a ChoicesLeft for each seat, as it was when this hand was dealt
    :move_ms,       # the time allowed for this move, or nil with no clock
    :bank_ms,       # what is left of a reserve, on which a longer move draws
    :budget_ms,     # what is left of your thinking time for the match, or nil with no limit
    :seed
  )

  Rules = Struct.new(
    :name,      # such as "dejenere"
    :hands,     # how many count in a match
    :deck,      # the Cards in play, which are all dealt
    :contracts, # each Contract by its id
    :settings   # the house rules by name, such as "koz_toplama" => true
  )

  Contract = Struct.new(
    :id, :kind, :name, # such as "no_men", "penalty" and "No Men"
    :has_trump,
    :card_points,      # for taking a card, such as "KH" => -320; other cards give 0
    :trick_points      # for taking the first trick, the second, and so on; it may be empty
  ) do
    # All the points of one hand: below 0 in a penalty.
    def total
      card_points.values.sum + trick_points.sum
    end
  end

  class Card < String
    # 2 to 14: the jack is 11 and the ace 14.
    def rank
      "23456789TJQKA".index(self[0]) + 2
    end

    # "C", "D", "H" or "S".
    def suit
      self[1]
    end
  end

  # A contract's id, such as "rifki", and a suit, or nil with no trumps.
  Choice = Struct.new(:contract, :trump) do
    def to_s
      [contract, *trump].join(":")
    end
  end

  Play = Struct.new(:seat, :card)
  # Its plays are from the lead on.
  Trick = Struct.new(:winner, :plays)
  # The reason is a word such as "misdeal", or nil if the hand counted.
  HandResult = Struct.new(:declarer, :choice, :scores, :void_reason)
  # How many more hands of each kind a seat declares, and the ids of the contracts open to it.
  ChoicesLeft = Struct.new(:kinds, :contracts)

  # The rest talks to the referee, in King Arena's lines protocol. You do not need to read it.
  class << self
    def serve(bot)
      $stdout.sync = true
      answer("signs") if ENV["ARENA_TOKEN"]
      rules, lines = nil, []
      (ARGV.empty? ? $stdin : File.open(ARGV[0])).set_encoding("UTF-8").each_line do |line|
        key, *words = line.split
        case key
        when "start"
          rules = read_rules(lines)
          answer("ready")
        when "view" then lines = []
        when "go" then answer("move #{decide(bot, rules, lines)}")
        else lines << [key, words]
        end
      end
    end

    private

    # The token marks an answer, so that nothing that you print is taken for one.
    def answer(words)
      STDOUT.write("#{[*ENV["ARENA_TOKEN"], words].join(" ")}\n")
    end

    # An exception costs one move and not the process.
    def decide(bot, rules, lines)
      view = read_view(lines)
      turn = Turn.new(view, rules, Random.new(view.seed))
      srand(view.seed)
      legal = lines.assoc("legal").last.map { |word| view.choice ? Card.new(word) : choice(word) }
      move = view.choice ? bot.play_card(turn, legal) : bot.choose_contract(turn, legal)
      one_line(move.to_s).tr(" ", "_")
    rescue StandardError, ScriptError, SystemStackError, NoMemoryError => error
      reason = "#{error.class}: #{error.message}"
      frames = error.backtrace.take_while { |frame| !frame.match?(/king\.rb:.*decide'/) }
      warn(reason[0, 2000], frames.first(20).map { |frame| "    from #{frame}" })
      "! #{one_line(reason.lines.first)}"
    end

    def one_line(text)
      text.scrub.split.join(" ")[0, 500]
    end

    # Both skip the keys that they do not know, since later versions may add some.
    def read_rules(lines)
      rules = Rules.new(nil, 0, [], {}, {})
      lines.each do |key, words|
        first, *rest = words
        case key
        when "ruleset" then rules.name = first
        when "hands" then rules.hands = first.to_i
        when "deck" then rules.deck = words.map { |word| Card.new(word) }
        when "setting" then rules.settings[first] = value(rest[0])
        when "setting_list" then rules.settings[first] = rest.map { |word| value(word) }
        when "contract"
          kind, has_trump, *name = rest
          rules.contracts[first] = Contract.new(first, kind, name.join(" "), has_trump == "1")
        when "card_points"
          rules.contracts[first].card_points = counts(rest).transform_keys { |card| Card.new(card) }
          rules.contracts[first].card_points.default = 0
        when "trick_points" then rules.contracts[first].trick_points = rest.map(&:to_i)
        end
      end
      rules
    end

    def read_view(lines)
      view = View.new
      view.tricks, view.history, view.choices_left = [], [], Array.new(4) { ChoicesLeft.new }
      lines.each do |key, words|
        first, *rest = words
        case key
        when "seat", "hand_number", "declarer", "seed" then view[key] = first.to_i
        when "move_ms", "bank_ms", "budget_ms" then view[key] = (first.to_i unless first == "-1")
        when "scores", "hand_scores" then view[key] = words.map(&:to_i)
        when "hand" then view.hand = words.map { |word| Card.new(word) }
        when "choice" then view.choice = choice(first)
        when "trick" then view.tricks << Trick.new(first.to_i, plays(rest))
        when "current_trick" then view.current_trick = plays(words)
        when "kinds_left" then view.choices_left[first.to_i].kinds = counts(rest)
        when "contracts_left" then view.choices_left[first.to_i].contracts = rest
        when "history"
          scores, reason = rest[1, 4].map(&:to_i), (rest[5] unless rest[5] == "-")
          view.history << HandResult.new(first.to_i, choice(rest[0]), scores, reason)
        end
      end
      view
    end

    def choice(word)
      Choice.new(*word.split(":")) unless word == "-"
    end

    def plays(words)
      words.each_slice(2).map { |seat, card| Play.new(seat.to_i, Card.new(card)) }
    end

    def counts(words)
      words.each_slice(2).to_h.transform_values(&:to_i)
    end

    def value(word)
      return word.to_i if word.match?(/\A-?\d+\z/)

      { "true" => true, "false" => false }.fetch(word, word)
    end
  end
end
