// Hashes, encrypts and signs, in about equal parts.

#include <mbedtls/cipher.h>
#include <mbedtls/ecdsa.h>
#include <mbedtls/md.h>

#include <stdio.h>
#include <stdlib.h>

static unsigned char data[65536], out[sizeof data + 16];

static void need(int status) {
  if (status)
    printf("error %d\n", status), exit(1);
}

static void show(const char *name, const unsigned char *bytes) {
  printf("%s ", name);
  for (int i = 0; i < 16; i++)
    printf("%02x", bytes[i]);
  puts("");
}

static int fill(void *seed, unsigned char *bytes, size_t size) {
  for (unsigned *state = seed; size--; *bytes++ = *state >> 20)
    *state = *state * 1664525 + 1013904223;
  return 0;
}

int main(void) {
  unsigned seed = 1;
  fill(&seed, data, sizeof data);
  static const char *const hashes[] = {"MD5", "SHA1", "SHA256", "SHA512"};
  for (int i = 0; i < 4; i++) {
    need(mbedtls_md(mbedtls_md_info_from_string(hashes[i]), data, sizeof data, out));
    show(hashes[i], out);
  }

  static const char *const ciphers[] = {"AES-256-GCM", "AES-256-CCM", "CHACHA20-POLY1305"};
  size_t size;
  for (int i = 0; i < 3; i++) {
    mbedtls_cipher_context_t cipher;
    mbedtls_cipher_init(&cipher);
    need(mbedtls_cipher_setup(&cipher, mbedtls_cipher_info_from_string(ciphers[i])));
    need(mbedtls_cipher_setkey(&cipher, data, 256, MBEDTLS_ENCRYPT));
    need(mbedtls_cipher_auth_encrypt_ext(&cipher, data, 12, data, 20, data, sizeof data / 2, out,
                                         sizeof out, &size, 16));
    show(ciphers[i], out + size - 16);
  }

  mbedtls_ecdsa_context key;
  mbedtls_ecdsa_init(&key);
  need(mbedtls_ecdsa_genkey(&key, MBEDTLS_ECP_DP_SECP192R1, fill, &seed));
  need(mbedtls_ecdsa_write_signature(&key, MBEDTLS_MD_SHA256, data, 32, out, &size, fill, &seed));
  show("ECDSA", out + size - 16);
}
