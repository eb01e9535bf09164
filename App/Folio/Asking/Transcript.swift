import AppModel
import SwiftUI

/// The scrolling part of a conversation. It follows the reply as `progress` changes, unless the person has scrolled up.
struct Transcript<Content: View>: View {
  let turns: Int
  let progress: [Int]
  @ViewBuilder let content: () -> Content
  @State private var scroll: ScrollFollowing = ScrollFollowing()

  var body: some View {
    GeometryReader { space in
      ScrollViewReader { proxy in
        ScrollView {
          VStack(alignment: .leading, spacing: 20, content: content).padding().frame(maxWidth: 760)
            .frame(maxWidth: .infinity).background { tracker(height: space.size.height) }
          Color.clear.frame(height: 1).id("end")
        }
        .scrollDismissesKeyboard(.interactively)
        .onChange(of: progress) { if scroll.isFollowing { proxy.scrollTo("end", anchor: .bottom) } }
        .onChange(of: turns, initial: true) {
          scroll.resume()
          proxy.scrollTo("end", anchor: .bottom)
        }
      }
    }
  }

  private func tracker(height: CGFloat) -> some View {
    GeometryReader { space in
      let frame = space.frame(in: .scrollView(axis: .vertical))
      Color.clear.onChange(of: frame) { scroll.observe(top: frame.minY, bottom: frame.maxY, height: height) }
    }
  }
}

/// What the person wrote.
struct MessageBubble: View {
  let text: String

  var body: some View {
    Text(text).textSelection(.enabled).padding(.horizontal, 14).padding(.vertical, 9)
      .background(.tint.opacity(0.15), in: RoundedRectangle(cornerRadius: 18))
      .frame(maxWidth: .infinity, alignment: .trailing).padding(.leading, 40)
  }
}

/// The typing indicator, or how a reply fell short.
struct ReplyStatus: View {
  let state: ReplyState
  @Environment(\.accessibilityReduceMotion) private var reducesMotion: Bool

  var body: some View {
    if state == .writing {
      Image(systemName: "ellipsis").font(.title2).foregroundStyle(.secondary)
        .symbolEffect(.variableColor.iterative, isActive: !reducesMotion).accessibilityLabel("Writing")
    } else if state == .stopped {
      Label("Stopped before the end", systemImage: "stop.circle").font(.footnote).foregroundStyle(.secondary)
    } else if let problem = state.problem {
      ProblemLabel(problem: problem)
    }
  }
}

struct Composer: View {
  let prompt: LocalizedStringKey
  @Binding var text: String
  let canSend: Bool
  let isAnswering: Bool
  let send: @MainActor () -> Void
  let stop: @MainActor () -> Void
  var isListening: Bool = false
  var dictate: (@MainActor () -> Void)?

  var body: some View {
    HStack(alignment: .bottom) {
      TextField(prompt, text: $text, axis: .vertical).lineLimit(1...6).textFieldStyle(.plain).font(.body)
        .padding(.horizontal, 14).padding(.vertical, 9).background(.quaternary, in: RoundedRectangle(cornerRadius: 20))
        .onSubmit { send() }.accessibilityIdentifier("composer")
      if let dictate, !isAnswering {
        Button(isListening ? "Stop Dictating" : "Dictate", systemImage: isListening ? "mic.circle.fill" : "mic.circle")
        {
          dictate()
        }
      }
      if isAnswering {
        Button("Stop", systemImage: "stop.circle.fill") { stop() }
      } else {
        Button("Send", systemImage: "arrow.up.circle.fill") { send() }
          .disabled(!canSend).keyboardShortcut(.return, modifiers: .command).accessibilityIdentifier("send")
      }
    }
    .labelStyle(.iconOnly).buttonStyle(.borderless).font(.largeTitle)
    .padding(.horizontal).padding(.vertical, 8).frame(maxWidth: 760).frame(maxWidth: .infinity)
  }
}

/// Says where the words go when that is not this device, and what the model is doing when it is not ready.
struct ModelStatus: View {
  let models: ModelList

  var body: some View {
    Group {
      if let provider = models.active?.provider {
        Label("Answers are written by \(provider.place)", systemImage: "network")
      } else if models.active == nil {
        ForEach(models.downloads.jobs) { job in DownloadRow(downloads: models.downloads, job: job) }
      }
    }
    .font(.caption).foregroundStyle(.secondary).padding(.horizontal).padding(.top, 6)
  }
}
