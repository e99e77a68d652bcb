# The kernels with which a benchmark makes its inputs. traits.yaml says how a trait is written.
- group: timing
  scopes: [kernel]
  derived: true
  metrics:
    draws_tensors:
      unit: flag
      internal: true
      trait:
        operators: >-
          DSARandom* Random*Normal* RandomUniform* StatelessRandom* StatelessRandperm Randperm* TruncatedNormal*
          StatelessTruncatedNormal* StandardNormal UniformReal UniformInt
        names: >-
          aclnnInplaceNormal* aclnnNormal* aclnnInplaceUniform* aclnnInplaceRandom* aclnnRandperm* aclnnBernoulli*
          aclnnInplaceBernoulli*
      en: It fills a tensor with random numbers, or is a part of a library call that does.
      zh: 用随机数填充张量，或者是这类内置调用的一部分。
    makes_inputs:
      unit: flag
      formula: >-
        draws_tensors and missing(steps) if surely(whole_model)
        else draws_tensors or surely(family in ['random', 'fill'])
      en: >-
        It generates a benchmark's inputs, so its time is no part of other kernels' `reference_us`. A benchmark of many
        operators can pass for a `whole_model`, so random tensors count there too, unless steps are marked.
      zh: >-
        用于生成基准测试的输入，其耗时不计入其他算子的 `reference_us`。算子种类很多的基准测试也可能被判为 `whole_model`，
        因此只要没有 Step 标记，随机张量的生成同样不计入。
