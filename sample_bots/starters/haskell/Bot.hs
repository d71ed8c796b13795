-- Your bot is these two functions. Each must return one entry of `legal`.
--
-- `view turn` is all that your seat knows; King.hs explains every field. A card has a rank (2 to
-- 14) and a suit: Card 12 Spades is the queen of spades. Whatever you print, with `trace` from
-- Debug.Trace, goes to your log.
module Main (main) where

import King

-- | Called when you are the declarer.
chooseContract :: Turn -> [Choice] -> Choice
chooseContract turn legal =
  case filter isLongTrump legal of
    long : _ -> long
    [] -> legal !! fst (randomBelow (length legal) (rng turn))
  where
    suits = map suit (hand (view turn))
    isLongTrump option = length [s | s <- suits, Just s == trump option] >= 5

-- | Called on your turn. This one plays high when the contract pays, and else low.
playCard :: Turn -> [Card] -> Card
playCard turn legal =
  case choice (view turn) >>= \chosen -> lookup (contract chosen) (contracts (rules turn)) of
    Just played | totalPoints played > 0 -> maximum legal
    _ -> minimum legal

main :: IO ()
main = serve chooseContract playCard
