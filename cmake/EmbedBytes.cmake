# Run as a script: writes OUTPUT, which defines plywise::GAME::shipped_weights() as the bytes of INPUT.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" text "${hex}")
file(SIZE ${INPUT} size)
file(WRITE ${OUTPUT} "#include <string_view>
namespace plywise::${GAME} {
std::string_view shipped_weights() { return {\"${text}\", ${size}}; }
}
")
