// Your bot is these two functions. Each must return one entry of `legal`.
//
// turn.View is all that your seat knows; King.cs explains every field. A card is its rank and then
// its suit: "QS" is the queen of spades. Whatever you print goes to your log.
using System;
using System.Collections.Generic;
using System.Linq;

// Made once, before the bot reports ready. Keep here whatever you load or remember.
class Strategy
{
    // Called when you are the declarer.
    public Choice ChooseContract(Turn turn, List<Choice> legal)
    {
        foreach (Choice choice in legal)
        {
            if (turn.View.Hand.Count(card => card[1] == choice.Trump) >= 5) return choice;
        }
        return legal[turn.Rng.Next(legal.Count)];
    }

    // Called on your turn. This one plays high when the contract pays, and else low.
    public string PlayCard(Turn turn, List<string> legal)
    {
        var lowToHigh = legal.OrderBy(Rank);
        Contract contract = turn.Rules.Contracts[turn.View.Choice.Contract];
        return contract.Total > 0 ? lowToHigh.Last() : lowToHigh.First();
    }

    static int Rank(string card) => "23456789TJQKA".IndexOf(card[0]);
}
