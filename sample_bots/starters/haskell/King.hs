-- | What your bot is told. Seats are 0 to 3, and play passes from seat n to seat (n + 1) `mod` 4.
-- More points are always better. Scores are lists by seat.
module King
  ( Turn (..), View (..), Rules (..), Contract (..), Card (..), Suit (..), Choice (..)
  , Play, Trick (..), HandResult (..), ChoicesLeft (..), Rng, totalPoints, randomBelow, serve
  ) where

import Control.Exception
import Control.Monad (when)
import Data.Bits (shiftR, xor)
import Data.Char (digitToInt)
import Data.Maybe (fromMaybe, isJust)
import Data.Word (Word64)
import System.Environment (getArgs, lookupEnv)
import System.IO

-- | What a decision may depend on.
data Turn = Turn
  { view :: View    -- ^ your cards, the tricks so far, the scores and the clock
  , rules :: Rules  -- ^ the contracts and how each one scores
  , rng :: Rng      -- ^ take all your randomness from here, and games repeat exactly
  }

data View = View
  { seat :: Int                   -- ^ yours
  , hand :: [Card]                -- ^ what you hold, by suit and then from low to high
  , handNumber :: Int             -- ^ how many hands have counted so far
  , declarer :: Int               -- ^ the seat that chooses this hand's contract
  , choice :: Maybe Choice        -- ^ what it chose, or Nothing until then
  , tricks :: [Trick]             -- ^ the finished tricks of this hand, oldest first
  , currentTrick :: [Play]        -- ^ the cards on the table: none when you lead
  , handScores :: [Int]           -- ^ the points taken so far in this hand
  , scores :: [Int]               -- ^ the match totals before this hand
  , history :: [HandResult]       -- ^ the earlier hands of the match, oldest first
  , choicesLeft :: [ChoicesLeft]  -- ^ by seat, as they were when this hand was dealt
  , moveMs :: Maybe Int           -- ^ the time allowed for this move, if there is a clock
  , bankMs :: Int                 -- ^ what is left of a reserve, on which a longer move draws
  , budgetMs :: Maybe Int         -- ^ what is left of your time for the match, if it is limited
  , seed :: Int
  } deriving (Show)

data Suit = Clubs | Diamonds | Hearts | Spades deriving (Eq, Ord, Enum, Show)

-- | The rank is 2 to 14: the jack is 11 and the ace 14. Cards compare by rank and then by suit.
data Card = Card {rank :: Int, suit :: Suit} deriving (Eq, Ord)

-- | A contract's id, such as "rifki", and the trump suit if it has one.
data Choice = Choice {contract :: String, trump :: Maybe Suit} deriving (Eq)

-- | A seat and its card.
type Play = (Int, Card)

-- | The plays are from the lead on.
data Trick = Trick {winner :: Int, plays :: [Play]} deriving (Show)

data HandResult = HandResult
  { pastDeclarer :: Int
  , pastChoice :: Choice
  , pastScores :: [Int]
  , voidReason :: Maybe String  -- ^ such as "misdeal", or Nothing if the hand counted
  } deriving (Show)

data ChoicesLeft = ChoicesLeft
  { kindsLeft :: [(String, Int)]  -- ^ how many more hands of each kind the seat declares
  , contractsLeft :: [String]     -- ^ the ids of those still open to it
  } deriving (Show)

data Rules = Rules
  { rulesName :: String                   -- ^ such as "dejenere"
  , hands :: Int                          -- ^ how many count in a match
  , deck :: [Card]                        -- ^ the cards in play, which are all dealt
  , contracts :: [(String, Contract)]     -- ^ by id
  , settings :: [(String, String)]        -- ^ the house rules, such as ("koz_toplama", "true")
  , settingLists :: [(String, [String])]  -- ^ those that are lists
  } deriving (Show)

data Contract = Contract
  { kind :: String               -- ^ such as "penalty"
  , contractName :: String       -- ^ such as "No Men"
  , hasTrump :: Bool
  , cardPoints :: [(Card, Int)]  -- ^ for taking a card; only those that score
  , trickPoints :: [Int]         -- ^ for the first trick, the second, and so on; it may be empty
  } deriving (Show)

-- | All the points of one hand: below 0 in a penalty.
totalPoints :: Contract -> Int
totalPoints c = sum (map snd (cardPoints c)) + sum (trickPoints c)

newtype Rng = Rng Word64

-- | A number from 0 to bound - 1, and the generator to use next. This is SplitMix64.
randomBelow :: Int -> Rng -> (Int, Rng)
randomBelow bound (Rng old) = (fromIntegral (bits `mod` fromIntegral bound), Rng new)
  where
    new = old + 0x9e3779b97f4a7c15
    bits = stir 31 (stir 27 (stir 30 new * 0xbf58476d1ce4e5b9) * 0x94d049bb133111eb)
    stir by value = value `xor` shiftR value by

-- The rest talks to the referee, in King Arena's lines protocol. You do not need to read it.

instance Show Card where
  show (Card r s) = [fromMaybe '?' (lookup r (zip [2 ..] ranks)), letter s]

instance Show Choice where
  show (Choice c t) = c ++ maybe "" (\s -> [':', letter s]) t

ranks :: String
ranks = "23456789TJQKA"

letter :: Suit -> Char
letter s = "CDHS" !! fromEnum s

serve :: (Turn -> [Choice] -> Choice) -> (Turn -> [Card] -> Card) -> IO ()
serve chooseContract playCard = do
  args <- getArgs
  input <- case args of
    file : _ -> openFile file ReadMode
    [] -> return stdin
  mapM_ (`hSetEncoding` utf8) [input, stdout, stderr]
  mapM_ (`hSetBuffering` LineBuffering) [stdout, stderr]
  -- The token marks an answer, so that nothing that you print is taken for one.
  token <- lookupEnv "ARENA_TOKEN"
  let answer text = putStrLn (maybe "" (++ " ") token ++ text)
      loop known block = do
        atEnd <- hIsEOF input
        line <- if atEnd then return Nothing else Just . words <$> hGetLine input
        case line of
          Nothing -> return ()
          Just ["start"] -> answer "ready" >> loop (readRules (reverse block)) []
          Just ["go"] -> do
            move <- guarded (decide known (reverse block))
            answer ("move " ++ move)
            loop known []
          Just other -> loop known (other : block)
  when (isJust token) (answer "signs")
  loop (readRules []) []
  where
    decide known block
      | isJust (choice seen) = show (playCard turn (map readCard (one "legal" block)))
      | otherwise = show (chooseContract turn (map readChoice (one "legal" block)))
      where
        seen = readView block
        turn = Turn seen known (Rng (fromIntegral (seed seen)))

-- | An exception costs one move and not the process.
guarded :: String -> IO String
guarded move = evaluate (foldr seq word word) `catch` report
  where
    word = map (\c -> if c <= ' ' then '_' else c) (take 500 move)
    report problem
      | fromException problem == Just UserInterrupt = throwIO problem
      | otherwise = do
          let reason = take 2000 (displayException problem)
          hPutStrLn stderr reason
          return ("! " ++ take 500 (takeWhile (/= '\n') reason))

-- | Lines, as their words. Keys that later versions may add are never looked up.
type Block = [[String]]

each :: String -> Block -> [[String]]
each key block = [rest | first : rest <- block, first == key]

one :: String -> Block -> [String]
one key = concat . take 1 . each key

readRules :: Block -> Rules
readRules block = Rules
  { rulesName = concat (one "ruleset" block)
  , hands = number (concat (one "hands" block))
  , deck = map readCard (one "deck" block)
  , contracts =
      [ (c, Contract k (unwords name) (t == "1") (pairs readCard number (byId "card_points" c))
                     (map number (byId "trick_points" c)))
      | c : k : t : name <- each "contract" block ]
  , settings = [(name, value) | name : value : _ <- each "setting" block]
  , settingLists = [(name, values) | name : values <- each "setting_list" block]
  }
  where
    byId key c = one c (each key block)

readView :: Block -> View
readView block = View
  { seat = number (word "seat")
  , hand = map readCard (one "hand" block)
  , handNumber = number (word "hand_number")
  , declarer = number (word "declarer")
  , choice = readChoice <$> unless "-" (word "choice")
  , tricks = [Trick (number w) (pairs number readCard rest) | w : rest <- each "trick" block]
  , currentTrick = pairs number readCard (one "current_trick" block)
  , handScores = map number (one "hand_scores" block)
  , scores = map number (one "scores" block)
  , history =
      [ HandResult (number by) (readChoice chosen) (map number [a, b, c, d]) (unless "-" reason)
      | by : chosen : a : b : c : d : reason : _ <- each "history" block ]
  , choicesLeft =
      [ ChoicesLeft (pairs id number kinds) (one s (each "contracts_left" block))
      | s : kinds <- each "kinds_left" block ]
  , moveMs = number <$> unless "-1" (word "move_ms")
  , bankMs = number (word "bank_ms")
  , budgetMs = number <$> unless "-1" (word "budget_ms")
  , seed = number (word "seed")
  }
  where
    word key = concat (one key block)
    unless nothing text = if text == nothing then Nothing else Just text

-- | `read` is many times slower.
number :: String -> Int
number ('-' : digits) = negate (number digits)
number digits = foldl (\total digit -> total * 10 + digitToInt digit) 0 digits

pairs :: (String -> a) -> (String -> b) -> [String] -> [(a, b)]
pairs f g (a : b : rest) = (f a, g b) : pairs f g rest
pairs _ _ _ = []

readCard :: String -> Card
readCard text = Card (2 + place (take 1 text) ranks) (readSuit (drop 1 text))

readSuit :: String -> Suit
readSuit text = toEnum (place text "CDHS")

place :: String -> String -> Int
place text = length . takeWhile (`notElem` text)

readChoice :: String -> Choice
readChoice text = case break (== ':') text of
  (c, _ : s) -> Choice c (Just (readSuit s))
  (c, []) -> Choice c Nothing
