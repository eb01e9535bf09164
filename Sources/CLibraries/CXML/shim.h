#include <libxml/xmlversion.h>
// ICU's headers clash with those of the copy within Foundation. Only the end of a type that Folio does not use has them.
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
