#include "base/utf8.h"

#include <stddef.h>

void as_remove_truncated_utf8(char *text) {
  while (*text && (unsigned char)*text < 0x80) text++;
  char *out = text;
  while (*text) {
    const unsigned char lead_byte = (unsigned char)*text;
    const size_t expected_size =
        1U + (lead_byte >= 0xC0) + (lead_byte >= 0xE0) + (lead_byte >= 0xF0);
    size_t size = 1;
    while (size < expected_size && as_is_utf8_continuation(text[size])) size++;
    for (size_t i = 0; size == expected_size && i < size; i++) *out++ = text[i];
    text += size;
  }
  *out = '\0';
}
