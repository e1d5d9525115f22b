// What the two images agree on. The secret also sets every flag.
#define SECRET 0xf5ec2e75
#define GATES 0x10100000
#define OTHER_IMAGE 0x200000
