#include "games/kinarow/solver/proof/residue.hpp"

namespace plywise::kinarow {
namespace {

void list_least_lines(const Geometry& geometry, Mask usable, Mask open, Lines& lines) {
  Lines live;
  for (const Mask line : geometry.lines()) live.push_back_if((line & ~usable) == 0, line);
  for (const Mask line : live) {
    const auto stands_for_it = [&](Mask rival) {
      return (rival & open & ~line) == 0 && ((line & open & ~rival) != 0 || rival < line);
    };
    lines.push_back_if(std::none_of(live.begin(), live.end(), stands_for_it), line);
  }
}

Mask cover_of(const Lines& lines) {
  Mask cover = 0;
  for (const Mask line : lines) cover |= line;
  return cover;
}

}  // namespace

Residue::Residue(const Geometry& geometry, Stones usable, Contest given)
    : contest(given), open(usable.mover & usable.enemy) {
  if (contest.attacker_moves || !contest.blocking_only)
    list_least_lines(geometry, usable.mover, open, mover);
  if (!contest.attacker_moves || !contest.blocking_only)
    list_least_lines(geometry, usable.enemy, open, enemy);
  drop_dead_cells();
}

Residue::Residue(const Residue& before, Cell cell, Pairing& pairs)
    : contest(before.contest.next()), open(before.open & ~bit(cell)) {
  for (const Mask line : before.enemy) mover.push_back_if(!has(line, cell), line);
  Lines shortened;
  for (const Mask line : before.mover) shortened.push_back_if(has(line, cell), line);
  for (const Mask line : before.mover) {
    bool needed = true;
    for (const Mask rival : shortened) needed &= (rival & open & ~line) != 0;
    enemy.push_back_if(needed, line);
  }
  for (const Mask line : shortened) enemy.push_back(line);
  if (contest.blocking_only && contest.attacker_moves) set_aside_twins(pairs);
  drop_dead_cells();
}

// Two cells on just the same lines can be paired at no cost, as no other line needs either. Their
// lines are then as good as blocked, which may make twins of other cells.
void Residue::set_aside_twins(Pairing& pairs) {
  while (true) {
    std::array<Mask, most_cells> companions;  // the cells on every line through this one
    companions.fill(open);
    Mask cover = 0;
    for (const Mask line : mover) {
      cover |= line;
      for (const Cell cell : Cells(line & open)) companions[cell] &= line;
    }
    Mask paired = 0;
    for (const Cell cell : Cells(cover & open)) {
      for (const Cell twin : Cells(companions[cell] & (bit(cell) - 1))) {
        if (!has(companions[twin], cell) || (companions[cell] & paired) != 0) continue;
        pairs.push_back(bit(cell) | bit(twin));
        paired |= bit(cell) | bit(twin);
      }
    }
    if (paired == 0) return;
    open &= ~paired;
    Lines rest;
    for (const Mask line : mover) rest.push_back_if((line & paired) == 0, line);
    mover = rest;
  }
}

void Residue::drop_dead_cells() {
  covers = {cover_of(mover), cover_of(enemy)};
  open &= covers.taken();
}

}  // namespace plywise::kinarow
