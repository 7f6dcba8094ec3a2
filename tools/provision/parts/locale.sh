# shellcheck shell=bash
# The locale en_US.ISO-8859-1, in which each byte is a character. Bazel 7 needs it for a path that is not ASCII.
# It is spelled out here, since glibc's own definitions are a package that few machines have.

{
  printf '%s\n' '<code_set_name> ISO-8859-1' '<escape_char> /' CHARMAP
  for byte in {0..255}; do printf '<U%04X> /x%02x\n' "$byte" "$byte"; done
  echo 'END CHARMAP'
} >charmap
printf '%s\n' LC_CTYPE 'END LC_CTYPE' LC_COLLATE 'order_start forward' UNDEFINED order_end 'END LC_COLLATE' >definition

mkdir -p "$1"
# Status 1 is for the warnings that the other categories are left at their defaults.
localedef --force --charmap=./charmap --inputfile=./definition "$1/en_US.ISO-8859-1" || (($? == 1))
