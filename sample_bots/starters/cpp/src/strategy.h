#pragma once

#include <string>
#include <vector>

#include "king/turn.h"

using king::Card, king::Cards, king::Contract, king::Hand, king::Turn, king::v1::Choice;

Choice ChooseContract(Turn& turn, const std::vector<Choice>& legal);
std::string PlayCard(Turn& turn, const std::vector<std::string>& legal);
