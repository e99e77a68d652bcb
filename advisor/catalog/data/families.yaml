# The rows of the `family` table: each gathers the kernels for which its expression holds.
families:
  # What runs on the AI CPU is slow for that reason, and has a rule of its own.
  cast: family == 'cast' and possibly(runs_on != 'ai_cpu')
  transdata: family == 'transdata' and possibly(runs_on != 'ai_cpu')
  copy: family == 'copy' and possibly(runs_on != 'ai_cpu')
  # Without shapes, one kernel can hold short and long launches, so its mean must be short too.
  tiny: duration_us < tiny_family_us and (total_us - coalesce(warmup_us, 0)) / calls < tiny_family_us and possibly(runs_on == 'ai_core')
  # Activations recur layer after layer, which a loss does not. Optimisers work on flat buffers or have operators
  # of their own, and gradient accumulation adds 16-bit values to fp32. A short kernel is no shorter in 16 bits.
  fp32-elementwise: >-
    family == 'elementwise' and data_dtype == 'FLOAT' and duration_us >= fp32_family_us
    and calls >= fp32_family_calls * coalesce(steps, 1)
    and matches(output_shapes, '*,*') and not matches(input_dtypes, '*16*') and not updates_weights
matrix: family in ['matmul', 'convolution', 'attention']
half: matches(input_dtypes, 'FLOAT16*', 'BF16*', 'BFLOAT16*', 'INT8*', 'INT4*', 'FLOAT8*', 'HIFLOAT8*')
