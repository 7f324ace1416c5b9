/* Messages, as docs/device-protocol.md defines them. device-bridge/protocol.ts is the other end. */
#ifndef FIRMWARE_PROTOCOL_H
#define FIRMWARE_PROTOCOL_H

#include "frame.h"

enum { PROTOCOL_VERSION = 1 };

/* Every version keeps this header, so that each end can tell when the other is newer. */
typedef struct {
  uint8_t version;
  uint8_t code; /* an operation in a request, and a status in a reply */
  uint8_t kem;
  uint8_t id[4];
} header;

enum { MAX_PAYLOAD_BYTES = MAX_MESSAGE_BYTES - sizeof(header) };

typedef struct {
  header header;
  uint8_t payload[MAX_PAYLOAD_BYTES];
} message;

enum {
  OP_IDENTIFY,
  OP_KEYGEN,
  OP_ENCAPSULATE,
  OP_DECAPSULATE,
  OP_RESIDENT_KEYGEN,
  OP_RESIDENT_PUBLIC_KEY,
  OP_RESIDENT_DECAPSULATE,
  OP_RESIDENT_ERASE,
  OP_LAST_COST,
};

/* A status has its top bit set, so that an echo of a request is never taken for a reply. */
typedef enum {
  STATUS_OK = 0x80,
  STATUS_DAMAGED,
  STATUS_WRONG_VERSION,
  STATUS_UNKNOWN_OPERATION,
  STATUS_UNKNOWN_KEM,
  STATUS_WRONG_LENGTH,
  STATUS_INVALID_SECRET_KEY,
  STATUS_NO_RANDOMNESS,
  STATUS_NO_RESIDENT_KEY,
  STATUS_INVALID_PUBLIC_KEY,
  STATUS_INVALID_CIPHER_TEXT,
} status;

/* One request, and its reply so far. */
typedef struct {
  unsigned kem; /* the reply repeats it, unless the operation has another to name */
  const struct aigis_inner_row *row; /* of the request's KEM */
  const uint8_t *input;
  size_t input_bytes;
  uint8_t *output;
  size_t output_bytes;
  uint32_t core_hz;
} call;

/* The reply has a payload only if this returns STATUS_OK. */
status run_operation(unsigned operation, call *call);

#endif
