// Ctrl-C, the progress line and notes: everything on the terminal that is not a result.
#pragma once

#include <string_view>

#include "plywise/budget.hpp"

namespace plywise::cli {

/// From now on Ctrl-C or SIGTERM asks for a clean stop, and a second Ctrl-C ends the process.
void catch_interrupts();

/// The signal that asked for a stop, or 0.
int interrupting_signal();

/// Throws BudgetExceeded if a stop was asked for.
void stop_if_interrupted();

/// A budget that stops on an interrupt, and shows progress on standard error if the work is long.
Budget watched_budget(bool shows_progress);

/// What the progress line says from now on, in place of the nodes and the memory.
void show_status(std::string text);

/// To be called before anything else is written.
void clear_progress_line();

/// One line on standard error.
void note(std::string_view message);

bool terminal_takes_colour();

}  // namespace plywise::cli
