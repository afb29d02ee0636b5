# Shows the values that it is given as one line of JSON, merged as Helm merges them.
apiVersion: v2
name: values
version: 1.0.0
