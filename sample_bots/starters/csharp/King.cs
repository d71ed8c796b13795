// What your bot is told. Seats are 0 to 3, and play passes from seat n to seat (n + 1) % 4. More
// points are always better. Scores are arrays by seat.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

// What a decision may depend on.
public class Turn
{
    public View View;    // your cards, the tricks so far, the scores and the clock
    public Rules Rules;  // the contracts and how each one scores
    public Random Rng;   // take all your randomness from here, and games repeat exactly
}

public class View
{
    public int Seat;                 // yours
    public List<string> Hand;        // what you hold, by suit and then from low to high
    public int HandNumber;           // how many hands have counted so far
    public int Declarer;             // the seat that chooses this hand's contract
    public Choice Choice;            // what it chose, or null until then
    public List<Play> CurrentTrick;  // the cards on the table: none when you lead
    public int[] HandScores;         // the points taken so far in this hand
    public int[] Scores;             // the match totals before this hand
    public int? MoveMs;              // the time allowed for this move, or null with no clock
    public int BankMs;               // what is left of a reserve, on which a longer move draws
    public int? BudgetMs;            // what is left of your time for the match, if it is limited
    public uint Seed;
    // The finished tricks of this hand, and the earlier hands of the match, oldest first.
    public List<Trick> Tricks = new List<Trick>();
    public List<HandResult> History = new List<HandResult>();
    // What each seat could still declare when this hand was dealt.
    public ChoicesLeft[] ChoicesLeft = new ChoicesLeft[4];
}

public class Choice
{
    public string Contract;  // its id, such as "rifki"
    public char? Trump;      // 'C', 'D', 'H' or 'S', or null with no trumps

    public override string ToString() => Trump == null ? Contract : Contract + ":" + Trump;
}

public class Play
{
    public int Seat;
    public string Card;
}

public class Trick
{
    public int Winner;
    public List<Play> Plays;  // from the lead on
}

public class HandResult
{
    public int Declarer;
    public Choice Choice;
    public int[] Scores;
    public string VoidReason;  // such as "misdeal", or null if the hand counted
}

public class ChoicesLeft
{
    public Dictionary<string, int> Kinds;  // how many more hands of each kind the seat declares
    public List<string> Contracts;         // the ids of those still open to it
}

public class Rules
{
    public string Name;        // such as "dejenere"
    public int Hands;          // how many count in a match
    public List<string> Deck;  // the cards in play, which are all dealt
    public Dictionary<string, Contract> Contracts = new Dictionary<string, Contract>();  // by id
    // The house rules by name, such as "koz_toplama" with "true", and those that are lists.
    public Dictionary<string, string> Settings = new Dictionary<string, string>();
    public Dictionary<string, string[]> SettingLists = new Dictionary<string, string[]>();
}

public class Contract
{
    public string Id, Kind, Name;               // such as "no_men", "penalty" and "No Men"
    public bool HasTrump;
    public Dictionary<string, int> CardPoints;  // for taking a card; only those that score
    public int[] TrickPoints;                   // for the first trick, and so on; it may be empty

    // All the points of one hand: below 0 in a penalty.
    public int Total => CardPoints.Values.Sum() + TrickPoints.Sum();
}

// The rest talks to the referee, in King Arena's lines protocol. You do not need to read it.
static class King
{
    static readonly string Token = Environment.GetEnvironmentVariable("ARENA_TOKEN");
    static readonly TextWriter Output = Console.Out;

    static void Main(string[] args)
    {
        if (Token != null) Answer("signs");
        var strategy = new Strategy();
        Stream stream = args.Length > 0 ? File.OpenRead(args[0]) : Console.OpenStandardInput();
        var input = new StreamReader(stream);
        var rules = new Rules();
        var view = new View();
        var legal = new List<string>();
        for (string line; (line = input.ReadLine()) != null;)
        {
            string[] words = line.TrimEnd(' ').Split(' ');
            string key = words[0];
            words = From(words, 1);
            if (key == "start") Answer("ready");
            else if (key == "view") view = new View();
            else if (key == "legal") legal = words.ToList();
            else if (key == "go") Answer("move " + Decide(strategy, rules, view, legal));
            else
            {
                // Both skip the keys that they do not know, since later versions may add some.
                ReadRule(rules, key, words);
                ReadView(view, key, words);
            }
        }
    }

    // The token marks an answer, so that nothing that you print is taken for one.
    static void Answer(string words)
    {
        Output.Write((Token == null ? "" : Token + " ") + words + "\n");
        Output.Flush();
    }

    // An exception costs one move and not the process.
    static string Decide(Strategy strategy, Rules rules, View view, List<string> legal)
    {
        var turn = new Turn { View = view, Rules = rules, Rng = new Random((int)(view.Seed >> 1)) };
        try
        {
            string move = view.Choice == null
                ? strategy.ChooseContract(turn, legal.ConvertAll(ReadChoice))?.ToString()
                : strategy.PlayCard(turn, legal);
            return OneLine(move ?? "null").Replace(' ', '_');
        }
        catch (Exception error)
        {
            var trace = error.ToString().Split('\n').Where(frame => !frame.Contains("King.Decide"));
            Console.Error.WriteLine(string.Join("\n", trace.Take(20)));
            return "! " + OneLine(error.GetType().Name + ": " + error.Message);
        }
    }

    static string OneLine(string text) =>
        string.Join(" ", text.Substring(0, Math.Min(text.Length, 500)).Split());

    static void ReadRule(Rules rules, string key, string[] words)
    {
        string[] rest = From(words, 1);
        switch (key)
        {
            case "ruleset": rules.Name = words[0]; break;
            case "hands": rules.Hands = int.Parse(words[0]); break;
            case "deck": rules.Deck = words.ToList(); break;
            case "setting": rules.Settings[words[0]] = words[1]; break;
            case "setting_list": rules.SettingLists[words[0]] = rest; break;
            case "card_points": rules.Contracts[words[0]].CardPoints = Counts(rest); break;
            case "trick_points": rules.Contracts[words[0]].TrickPoints = Numbers(rest); break;
            case "contract":
                rules.Contracts[words[0]] = new Contract
                {
                    Id = words[0],
                    Kind = words[1],
                    HasTrump = words[2] == "1",
                    Name = string.Join(" ", From(words, 3)),
                };
                break;
        }
    }

    static void ReadView(View view, string key, string[] words)
    {
        string[] rest = From(words, 1);
        switch (key)
        {
            case "seat": view.Seat = int.Parse(words[0]); break;
            case "hand": view.Hand = words.ToList(); break;
            case "hand_number": view.HandNumber = int.Parse(words[0]); break;
            case "declarer": view.Declarer = int.Parse(words[0]); break;
            case "choice": view.Choice = ReadChoice(words[0]); break;
            case "current_trick": view.CurrentTrick = Plays(words); break;
            case "hand_scores": view.HandScores = Numbers(words); break;
            case "scores": view.Scores = Numbers(words); break;
            case "move_ms": view.MoveMs = Limit(words[0]); break;
            case "bank_ms": view.BankMs = int.Parse(words[0]); break;
            case "budget_ms": view.BudgetMs = Limit(words[0]); break;
            case "seed": view.Seed = uint.Parse(words[0]); break;
            case "trick":
                view.Tricks.Add(new Trick { Winner = int.Parse(words[0]), Plays = Plays(rest) });
                break;
            case "kinds_left":
                view.ChoicesLeft[int.Parse(words[0])] = new ChoicesLeft { Kinds = Counts(rest) };
                break;
            case "contracts_left":
                view.ChoicesLeft[int.Parse(words[0])].Contracts = rest.ToList();
                break;
            case "history":
                view.History.Add(new HandResult
                {
                    Declarer = int.Parse(words[0]),
                    Choice = ReadChoice(words[1]),
                    Scores = Numbers(words.Skip(2).Take(4).ToArray()),
                    VoidReason = words[6] == "-" ? null : words[6],
                });
                break;
        }
    }

    static string[] From(string[] words, int first) => words.Skip(first).ToArray();

    static int[] Numbers(string[] words) => Array.ConvertAll(words, int.Parse);

    static int? Limit(string word) => word == "-1" ? (int?)null : int.Parse(word);

    static Choice ReadChoice(string word)
    {
        if (word == "-") return null;
        string[] parts = word.Split(':');
        return new Choice { Contract = parts[0], Trump = parts.ElementAtOrDefault(1)?[0] };
    }

    static List<Play> Plays(string[] words)
    {
        var plays = new List<Play>();
        for (int i = 0; i < words.Length; i += 2)
        {
            plays.Add(new Play { Seat = int.Parse(words[i]), Card = words[i + 1] });
        }
        return plays;
    }

    static Dictionary<string, int> Counts(string[] words)
    {
        var counts = new Dictionary<string, int>();
        for (int i = 0; i < words.Length; i += 2) counts[words[i]] = int.Parse(words[i + 1]);
        return counts;
    }
}
