// Small inputs of each format, for the fuzzer to start from.
#include <fmt/format.h>

#include "api/records.hpp"
#include "certificate/file.hpp"
#include "fuzz/targets.hpp"
#include "platform/files.hpp"
#include "plywise/plywise.hpp"

namespace plywise::fuzz {
namespace {

using namespace std::string_literals;

std::string taken_from_scratch() {
  std::string bytes = read_file(scratch_file(), 1U << 20U);
  std::filesystem::remove(scratch_file());
  return bytes;
}

std::string xqf_seed() {
  std::string bytes(1024, '\0');
  bytes.replace(0, 3, "XQ\x0A");
  bytes.replace(16, 32, 32, '\xFF');
  bytes[16] = 1;        // a chariot on a1
  bytes[16 + 4] = 30;   // the generals on d0
  bytes[16 + 20] = 49;  // and e9
  bytes.replace(0x130, 4, "\3Red");
  return bytes + "\x18\x20\xF0\xFF\2\0\0\0hi\x19\x22\x0F\0\0\0\0\0\x19\x23\0\0\0\0\0\0"s;
}

std::string npy_seed() {
  std::string heading = "{'descr': '<i1', 'fortran_order': False, 'shape': (2, 10), }";
  heading.resize(117, ' ');
  return "\x93NUMPY\1\0\x76\0"s + heading + "\n\0\0\0\0\0\0\0\0\0\4\1\0\0\0\2\0\0\0\0\x08"s;
}

}  // namespace

std::vector<std::string> record_seeds() {
  return {
      "[Event \"a\\\"\"]\n[Red \"甲\"]\n[Result \"1-0\"]\n\n{x} 1. h2e2 $1 h9g7 (1... 炮８平５!? "
      "{[%ms 5]}) 2. H2+3 1-0\n",
      "[FEN \"3k5/9/9/9/9/5Np2/9/9/9/4K4[] b - - 0 1\"]\n1... xf4 ; note\n% escape\n*\n[Game "
      "\"tictactoe\"]\n1. 4 0 *",
      "红方: 甲\n结果：红胜\n----\n1. 炮二平五 马８进７\n一句话\n2. 马二进三\n----\n页脚\n",
      "FORMAT WXF\nRED A\nRESULT 1-0\nSTART{\n 1. C2.5 h8+7 {a}\n}END\n",
      "(;GM[4]SZ[15]CA[GBK]RU[Renju]RE[B+R]AB[aa:ab]AW[cc][dd]PL[B];B[hh]XT[5]C[a\\]](;W[hi]LB[aa:"
      "x])(;W[ii]))",
      "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,12\nA.zip\nB.zip\n-1\n2,Renju\n",
      R"({"version":1,"game":"renju","tags":{"a":["b","c"]},"moves":["h8","i9"],"details":[{"score":3,"time_ms":4},{"comment":"x","variations":[{"moves":["h9"]}]}]})",
      "[DhtmlXQ][DhtmlXQ_red]A&amp;[/DhtmlXQ_red][DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist]"
      "[DhtmlXQ_move_0_2_1]1242[/DhtmlXQ_move_0_2_1][DhtmlXQ_comment1]a||b[/DhtmlXQ_comment1][/"
      "DhtmlXQ]",
      R"(<?xml version="1.0"?><database><rule id="1" name="RIF" category="1"/><player id="1" name="A" surname="B"/><game rule="1" black="1" bresult="0.5"><move>h8 i9</move><info>x</info></game></database>)",
      "h8i9j10 # one\nposition startpos moves h2e2\n",
      "\xFF\xFEh\0"
      "8\0"s,
      "[Red \"\xBA\xEC\"]\n1. \xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5 *",
  };
}

std::vector<std::string> binary_seeds() {
  const Record game{
      "gomoku", {}, {}, {{"result", "draw"}}, "", {{"h8"}, {.move = "i9", .score = 5}}};
  prove(Game(), {.checkpoint = scratch_file()}, {.threads = 1, .memory_mb = 16});
  return {taken_from_scratch(), xqf_seed(), detail::shard_bytes({&game, 1}),
          "\xFFRenLib\xFF\3\4"s + std::string(10, '\xFF') +
              "\0\0\x78\x08"
              "ab\0\0\x68\xC1\0\1"
              "A\0\x69\x70"
              "a\xE2"s,
          "plywise weights\n\1\0\0\0sum!\2go\1a\2\0\0\0\1\0\2\0"s};
}

std::vector<std::string> policy_seeds() {
  return {
      "\naction-values\n{\".........\": [0, 0, 0, 0, 1.5, 0, 0, 0, 0], \"x...o....\": "
      "[0,1,2,3,4,5,6,7,-1e-3]}",
      "x=1,o=-1,empty=0\naction-values\n{\"((0, 0, 0, 0, 0, 0, 0, 0, 0), 4)\": 0.5, \"((1, 0, 0, "
      "0, -1, 0, 0, 0, 0), 8)\": 1}",
      "\n\n[{\"board\": [[0,0,0],[0,0,0],[0,0,0]], \"move\": [1, 1]}]",
      "\n\nboard,move\n.........,4\n\"x...o....\",8\n",
      "\n\nstate;action;value\r\n.........;4;0,5\r\n.........;0;1\r\n",
      "\nboard-values\n....x....,0.5\nx...o....,0.25\nx...o...x,1\n",
      "x=1,o=2,empty=0\nmoves\n{\"0\": 4, \"6723\": 8}",
      "x=1,o=2,empty=0\nmoves\n" + npy_seed(),
  };
}

std::vector<std::string> position_seeds() {
  return {
      "tictactoe\nxo./oox/x..\n\n2\n20,10,-20",
      "mnk:4,3,3\n[[1,0,0,0],[0,-1,0,0],[0,0,0,0]]\nx=1,o=-1,empty=0\n2, 3\n1/2,0.25,-1e3",
      "tictactoe\nX|O|_|_|_|_|_|_|_\n\n\n1,0,-1",
      "connect4:5,4\n...../...../..o../.xx..\n\n4453\n1,0,-1",
      "renju\n\n\ne8 a1 f8 a3 g8 a5 h5 a7 h6 a9 h7 a11 h8\n1,0,-1",
      "standard:5x6\nx..../.o.../...../...../...../.....\n\nc3D4\n1,0,-1",
      "xiangqi\n\n\n1. 炮二平五 馬８進７ 2. H2+3 R9=8 3. Rh0 h7-h3\n1,0,-1",
      "xiangqi\n5k3/9/1P1P5/1P1P5/1P7/9/9/9/9/4K4 w - - 7 9\n\n前八进一 f9f8 Pa=7\n1,0,-1",
  };
}

std::vector<std::string> certificate_seeds() {
  std::vector<std::string> seeds;
  for (const auto& [name, moves] : {std::pair{"tictactoe", ""},
                                    {"tictactoe", "4 1"},
                                    {"mnk:4,3,3", ""},
                                    {"gomoku:7", "d4 a1 e4 a7 d5 g1 e5 g7"},
                                    {"renju", "h8 a1 i8 a15 h9 o1 i9 o15"}}) {
    Game game(name);
    game.play(moves);
    seeds.push_back(
        prove(game, {.certificate = true}, {.threads = 1, .memory_mb = 16}).certificate);
    MemoryAccount memory(16);
    MemoryCharge charge(memory);
    const auto proof = certificate::unpack(seeds.back(), charge);
    seeds.push_back(fmt::format("{}\n{}\n{}{}{}\n{}", proof.claim.game, proof.claim.position,
                                proof.claim.to_move == Side::first ? 'x' : 'o',
                                to_string(proof.claim.result).front(), proof.records, proof.body));
  }
  return seeds;
}

std::vector<std::string> protocol_seeds() {
  return {
      "uci\nsetoption name MultiPV value 2\nposition startpos moves h2e2\ngo wtime 9 btime 9 winc "
      "1 movestogo 3\nisready\nd\nquit\n",
      "ucci\nsetoption usemillisec true\nfen 3k5/9/9/9/9/9/9/9/R8/4K4 w\nbanmoves a1d1\ngo ponder "
      "time 5 increment 1\nponderhit draw\ngo infinite\nstop\n",
      "uci\nstartpos\ngo mate 1 nodes 5 depth 2 movetime 9 searchmoves h2e2\nucinewgame\n",
      "INFO rule 4\nINFO timeout_match 900\nINFO time_left 50\nSTART 15\nBEGIN\nTURN 0,0\nTAKEBACK "
      "0,0\nPLAY 1,1\nRESTART\nABOUT\nEND\n",
      "RECTSTART 6,5\nINFO max_memory "
      "90000000\nBOARD\n1,1,1\n2,2,2\nDONE\nSWAP2BOARD\n1,1\n2,2\n3,1\nDONE\n",
      "info show_detail 3\nyxshowinfo\nstart 6 6\nINFO time_increment "
      "5\nyxboard\n1,1,2\ndone\nyxblock\n2,2\ndone\nyxnbest 2\nyxstop\n"
      "yxshowforbid\nyxedittextdatabase \"a\nb\"\ndone\nyxswap2step1\n",
  };
}

}  // namespace plywise::fuzz
