@_exported import cmark_gfm
@_exported import cmark_gfm_extensions
