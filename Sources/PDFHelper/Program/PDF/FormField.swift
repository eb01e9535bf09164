import CPoppler
import PDFWire

/// What has been filled into a form.
enum FormField {
  /// Nil for a field that is empty or shows no value, such as a button or a password.
  static func word(id: UInt32, in box: Box, of document: OpaquePointer) -> PlacedWord? {
    guard box.area > 0, let field = poppler_document_get_form_field(document, gint(truncatingIfNeeded: id)) else {
      return nil
    }
    defer { g_object_unref(UnsafeMutableRawPointer(field)) }
    let text = value(of: field)
    return text.isEmpty ? nil : PlacedWord(text: text, box: box, size: min(box.height, 10), traits: .field)
  }

  private static func value(of field: OpaquePointer) -> String {
    switch poppler_form_field_get_field_type(field) {
    case POPPLER_FORM_FIELD_TEXT where poppler_form_field_text_is_password(field) == 0:
      return String(taking: poppler_form_field_text_get_text(field))
    case POPPLER_FORM_FIELD_BUTTON where poppler_form_field_button_get_button_type(field) != POPPLER_FORM_BUTTON_PUSH:
      return poppler_form_field_button_get_state(field) != 0 ? "[x]" : "[ ]"
    case POPPLER_FORM_FIELD_CHOICE:
      let chosen = (0..<max(poppler_form_field_choice_get_n_items(field), 0))
        .filter { poppler_form_field_choice_is_item_selected(field, $0) != 0 }
        .map { String(taking: poppler_form_field_choice_get_item(field, $0)) }
      return chosen.isEmpty ? String(taking: poppler_form_field_choice_get_text(field)) : chosen.joined(separator: ", ")
    default:
      return ""
    }
  }
}
