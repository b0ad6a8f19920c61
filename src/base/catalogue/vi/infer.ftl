# judge infer
