import CLlama
import Foundation

/// Measures the arithmetic that reading a prompt is made of, so that a model's speed is known before its download.
package enum MatrixSpeed {
  private static let shape: (inputs: Int64, outputs: Int64, tokens: Int64) = (2_048, 2_048, 64)
  private static let rounds: Int = 4

  /// Multiplications by four-bit weights in a second, on one core. It goes by the thread's own processor time, so a
  /// busy machine gives the same figure. Measuring takes some 20 ms, once.
  package static let perCore: Double? = LlamaBackend.logging(measure).value

  private static func measure() -> Double? {
    let room = ggml_tensor_overhead() * 3 + ggml_graph_overhead()
    guard let device = ggml_backend_dev_by_type(GGML_BACKEND_DEVICE_TYPE_CPU),
      let setThreads = ggml_backend_reg_get_proc_address(
        ggml_backend_dev_backend_reg(device), "ggml_backend_set_n_threads"),
      let backend = ggml_backend_dev_init(device, nil)
    else { return nil }
    defer { ggml_backend_free(backend) }
    unsafeBitCast(setThreads, to: ggml_backend_set_n_threads_t.self)(backend, 1)
    guard let tensors = ggml_init(ggml_init_params(mem_size: room, mem_buffer: nil, no_alloc: true)) else { return nil }
    defer { ggml_free(tensors) }
    let weights = ggml_new_tensor_2d(tensors, GGML_TYPE_Q4_K, shape.inputs, shape.outputs)
    let input = ggml_new_tensor_2d(tensors, GGML_TYPE_F32, shape.inputs, shape.tokens)
    let graph = ggml_new_graph(tensors)
    ggml_build_forward_expand(graph, ggml_mul_mat(tensors, weights, input))
    guard let buffer = ggml_backend_alloc_ctx_tensors(tensors, backend) else { return nil }
    defer { ggml_backend_buffer_free(buffer) }
    // This byte makes ordinary numbers in every format; zeros could take a short cut.
    ggml_backend_buffer_clear(buffer, 0x3C)
    let times = (0..<rounds).compactMap { _ -> Double? in
      let start = threadTime
      return ggml_backend_graph_compute(backend, graph) == GGML_STATUS_SUCCESS ? threadTime - start : nil
    }
    return times.filter { $0 > 0 }.min().map { Double(shape.inputs * shape.outputs * shape.tokens) / $0 }
  }

  private static var threadTime: Double {
    var time = timespec()
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }
}
