# judge audit
