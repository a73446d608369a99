// The whole public interface of plywise, but for rules.hpp, which is slow to compile.
#pragma once

#include "plywise/analysis.hpp"
#include "plywise/budget.hpp"
#include "plywise/conformance.hpp"
#include "plywise/exact.hpp"
#include "plywise/game.hpp"
#include "plywise/grade.hpp"
#include "plywise/learning.hpp"
#include "plywise/match.hpp"
#include "plywise/player.hpp"
#include "plywise/policy.hpp"
#include "plywise/position_grade.hpp"
#include "plywise/proof.hpp"
#include "plywise/record.hpp"
#include "plywise/report.hpp"
#include "plywise/trace.hpp"
#include "plywise/types.hpp"
