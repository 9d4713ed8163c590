#include "data/sample.h"

#include "data/text_tokens.h"

AsMicrostructure as_parse_microstructure(const char *text) {
  bool has_fcc = false, has_bcc = false, is_amorphous = false;
  for (AsTextToken token = as_start_text_tokens(text); as_next_text_token(&token);) {
    if (token.is_negated) continue;
    if (as_matches_word_patterns(token.word,
                                 "second secondary sec intermetallic* precipitat* sigma σ laves "
                                 "carbide* nitride* b2 l12 do3 d03 ordered sensiti*"))
      return AS_MICROSTRUCTURE_SECOND_PHASES;
    has_fcc |= as_matches_word_patterns(token.word, "austenit* fcc* duplex");
    has_bcc |= as_matches_word_patterns(token.word, "ferrit* bcc* martensit* duplex");
    is_amorphous |= as_matches_word_patterns(token.word, "amorph* glass*");
  }
  if (is_amorphous) return AS_MICROSTRUCTURE_AMORPHOUS;
  if (has_fcc) return has_bcc ? AS_MICROSTRUCTURE_DUPLEX : AS_MICROSTRUCTURE_FCC;
  return has_bcc ? AS_MICROSTRUCTURE_BCC : AS_MICROSTRUCTURE_UNKNOWN;
}

bool as_sample_is_annealed(const AsSample *sample) {
  return as_text_asserts_word(sample->text[AS_TEXT_HEAT_TREATMENT],
                              "anneal* homogeni* aged aging ageing solution* temper tempered "
                              "tempering recrystal* heat");
}
