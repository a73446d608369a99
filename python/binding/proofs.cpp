#include <nanobind/stl/pair.h>

#include "platform/files.hpp"
#include "python/binding/binding.hpp"
#include "views/proof_view.hpp"

namespace plywise::python {
namespace {

using Path = std::optional<nb::bytes>;

Text path_of(const Path& path) {
  return path ? Text(text_of(*path)) : std::nullopt;
}

/// The result as JSON, and the certificate. A file that fails once the search has begun is only
/// reported to `on_warning`, as the result still stands.
std::pair<std::string, nb::bytes> ask_prove(const Game& game, const Budget& budget,
                                            bool certificate, const Path& out,
                                            const Path& checkpoint,
                                            const nb::callable& on_warning) {
  const Text path = path_of(out);
  ProveOptions options{certificate || path, path_of(checkpoint)};
  options.on_warning = [&](std::string_view warning) {
    const nb::gil_scoped_acquire gil;
    on_warning(nb::bytes(warning.data(), warning.size()));
  };
  if (path && options.checkpoint && is_same_file(*path, *options.checkpoint))
    throw InputError("out and checkpoint must be different files");
  if (path) const OutputFile tried(*path);

  const Proof proof =
      interruptibly(budget, [&](const Budget& given) { return prove(game, options, given); });
  try {
    if (path && proof.result) {
      OutputFile file(*path);
      file.stream() << proof.certificate;
      file.commit();
    }
  } catch (const InputError& error) {
    options.on_warning(error.what());
  }
  return {views::proof_json(game, proof),
          nb::bytes(proof.certificate.data(), proof.certificate.size())};
}

/// `source` is a certificate's bytes, or else its path.
std::pair<std::string, std::optional<Game>> ask_verify(const nb::bytes& source, bool is_path,
                                                       const Budget& budget,
                                                       const std::optional<Game>& about) {
  const std::string given = text_of(source);
  return interruptibly(budget, [&](const Budget& watched) {
    Verification verification = verify(is_path ? read_certificate(given) : given, watched);
    if (about) hold_to(verification, *about);
    return std::pair(views::verification_json(verification), verification.game);
  });
}

}  // namespace

void bind_proofs(nb::module_& module) {
  const auto given = nb::arg();
  const auto maybe = nb::arg().none();
  module.def("prove", ask_prove, given, given, given, maybe, maybe, given);
  module.def("verify", ask_verify, given, given, given, maybe);
}

}  // namespace plywise::python
